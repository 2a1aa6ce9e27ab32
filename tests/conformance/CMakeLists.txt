# Whole-program checks of the command line: our own golden cases, and the recorded cases of the
# reference material, which is not part of this repository.

set(kumiko "${PROJECT_BINARY_DIR}/kumiko")
add_test(NAME golden COMMAND "${kumiko}" golden verify golden
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
add_test(NAME bench.workload_compiles
  COMMAND "${kumiko}" check "${PROJECT_SOURCE_DIR}/tests/bench/orders.kumi")

if(EMSCRIPTEN)
  set(suites values errors)
elseif(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  set(suites dumps values errors lir)
else()
  set(suites dumps values errors stages lir js ruby)
endif()
if(NOT EMSCRIPTEN)
  list(APPEND suites llvm linalg fusion)
endif()

cmake_path(SET conform NORMALIZE "${PROJECT_SOURCE_DIR}/../shared/conform.py")
foreach(suite IN LISTS suites)
  if(EXISTS "${conform}")
    add_test(NAME conform.${suite} COMMAND python3 -B "${conform}" "${kumiko}" ${suite})
    set_tests_properties(conform.${suite} PROPERTIES PROCESSORS 2)
  else()
    add_test(NAME conform.${suite} COMMAND "${CMAKE_COMMAND}" -E echo "../shared is absent")
    set_tests_properties(conform.${suite} PROPERTIES SKIP_REGULAR_EXPRESSION absent)
  endif()
endforeach()

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES ENVIRONMENT "${KUMIKO_SANITIZER_ENVIRONMENT}")
