# The kinds of target that Kumiko's folders declare.

# Reading the headers and instantiating their templates takes longer than a file's own code, so a
# target's files are compiled in batches. The price: their private names must differ.
option(KUMIKO_UNITY "Compile files in batches" ON)

# Marks a target as our own code: includes start at the root, and the warnings apply.
function(kumiko_own_code target)
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_compile_options(${target} PRIVATE ${KUMIKO_WARNINGS})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${KUMIKO_UNITY} UNITY_BUILD_BATCH_SIZE 32)
  set_property(GLOBAL APPEND PROPERTY KUMIKO_OWN_TARGETS ${target})
endfunction()

# kumiko_library(NAME SOURCES ... [LINKS ...] [PRIVATE_LINKS ...])
# The static library kumiko_NAME. LINKS are the libraries that its headers include.
function(kumiko_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS;PRIVATE_LINKS")
  add_library(kumiko_${name} STATIC ${arg_SOURCES})
  target_link_libraries(kumiko_${name} PUBLIC ${arg_LINKS} PRIVATE ${arg_PRIVATE_LINKS})
  kumiko_own_code(kumiko_${name})
  kumiko_check_layers(kumiko_${name} "${arg_SOURCES}" "${arg_LINKS};${arg_PRIVATE_LINKS}")
endfunction()

# For code that is in no hot loop. The page has to download it, and a WebAssembly engine takes
# longer to compile it than to run it.
function(kumiko_optimise_for_size target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Os>)
endfunction()

# For code that is tuned for speed natively, but whose inlining is not worth its download.
function(kumiko_optimise_for_size_in_browser target)
  if(EMSCRIPTEN)
    kumiko_optimise_for_size(${target})
  endif()
endfunction()

# For code that a keystroke spends next to no time in. Only clang has -Oz.
function(kumiko_optimise_for_least_size target)
  if(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Oz>)
  else()
    kumiko_optimise_for_size(${target})
  endif()
endfunction()

# Lets a WebAssembly program use Node's real files, standard streams and exit status.
function(kumiko_run_under_node target)
  set(host "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/node_host.js")
  target_link_options(${target} PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME
    -sEXPORTED_RUNTIME_METHODS=ENV "--pre-js=${host}")
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${host}")
  # The suffix keeps Node from taking the script for a module because of some package.json above.
  set_target_properties(${target} PROPERTIES SUFFIX ".cjs")
endfunction()

# A linker keeps the first copy of an inline function. If that were a test's, which is not optimised,
# the libraries would call it too, at half their speed. So they go before the test's objects.
function(kumiko_link_libraries_first target)
  kumiko_libraries_below(libraries ${target})
  set(archives "")
  foreach(library IN LISTS libraries)
    get_property(options TARGET ${library} PROPERTY COMPILE_OPTIONS)
    if(NOT -O0 IN_LIST options)
      list(APPEND archives "$<TARGET_FILE:${library}>")
    endif()
  endforeach()
  target_link_options(${target} PRIVATE LINKER:--whole-archive ${archives} LINKER:--no-whole-archive)
endfunction()

# kumiko_unit_test(NAME SOURCES ... [LINKS ...])
# The doctest program test_NAME, which ctest knows as unit.NAME.
function(kumiko_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_executable(test_${name} ${arg_SOURCES})
  target_link_libraries(test_${name} PRIVATE kumiko_test_main ${arg_LINKS})
  target_compile_definitions(test_${name} PRIVATE "KUMIKO_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
  kumiko_own_code(test_${name})
  # Optimising a test's own code takes far longer than running it.
  target_compile_options(test_${name} PRIVATE -O0)
  if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT APPLE)
    kumiko_link_libraries_first(test_${name})
  endif()
  if(EMSCRIPTEN)
    kumiko_run_under_node(test_${name})
    target_link_options(test_${name} PRIVATE -O1)
  endif()
  add_test(NAME unit.${name} COMMAND test_${name})
endfunction()

# Makes an executable target the `kumiko` command, at the top of the build folder.
function(kumiko_command_line target)
  kumiko_own_code(${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME kumiko RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  if(EMSCRIPTEN)
    kumiko_run_under_node(${target})
    # `require` starts more quickly, but a package.json above may make this script a module.
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/kumiko" CONTENT "#!/usr/bin/env node
typeof require === 'function' ? require('./kumiko.cjs') : import('./kumiko.cjs');\n")
    file(CHMOD "${PROJECT_BINARY_DIR}/kumiko" PERMISSIONS
      OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  endif()
endfunction()

# kumiko_embed(TARGET HEADER NAME FILE [NAME FILE]...)
# Compiles files into a target. <HEADER> declares each as `std::string_view kumiko::embedded::NAME`,
# whose bytes are followed by a zero.
function(kumiko_embed target header)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/embedded/${target}")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/scripts/WriteEmbeddedFile.cmake")
  set(declarations "")
  set(pairs ${ARGN})
  while(pairs)
    list(POP_FRONT pairs name file)
    cmake_path(ABSOLUTE_PATH file)
    add_custom_command(
      OUTPUT "${folder}/${name}.cpp"
      COMMAND "${CMAKE_COMMAND}" "-DINPUT=${file}" "-DOUTPUT=${folder}/${name}.cpp" "-DNAME=${name}"
        -P "${script}"
      DEPENDS "${file}" "${script}"
      COMMENT "Embedding ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE "${folder}/${name}.cpp")
    string(APPEND declarations "extern const std::string_view ${name};\n")
  endwhile()
  file(CONFIGURE OUTPUT "${folder}/${header}" CONTENT "#pragma once
#include <string_view>
namespace kumiko::embedded {
${declarations}}
")
  target_include_directories(${target} SYSTEM PUBLIC "${folder}")
endfunction()
