# Half of the time of compiling a batch goes on headers that most batches share. Targets with the
# same options, and above the same library, therefore share one precompiled header.
# -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON turns this off.

# From the top layer down. A target gets the headers of the first library that it is built on.
set(KUMIKO_PRECOMPILED_LIBRARIES ui_view ui_commands driver lir kernels)
set(KUMIKO_PRECOMPILED_ui_view ui/model/view/playground_state.hpp)
set(KUMIKO_PRECOMPILED_ui_commands
  core/driver/live_run.hpp core/inspect/pipeline.hpp ui/model/commands/dialog.hpp)
set(KUMIKO_PRECOMPILED_driver core/driver/compilation.hpp core/driver/evaluation.hpp)
set(KUMIKO_PRECOMPILED_lir core/lir/module.hpp)
set(KUMIKO_PRECOMPILED_kernels core/kernels/value.hpp)

# Sets `variable` to the first of those libraries below a target, or to nothing.
function(kumiko_precompiled_library variable target)
  kumiko_libraries_below(below ${target})
  set(${variable} "" PARENT_SCOPE)
  foreach(library IN LISTS KUMIKO_PRECOMPILED_LIBRARIES)
    if(kumiko_${library} IN_LIST below)
      set(${variable} ${library} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

function(kumiko_precompile name library options users)
  set(source "${PROJECT_BINARY_DIR}/${name}.cpp")
  file(CONFIGURE OUTPUT "${source}" CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL "${source}")
  target_link_libraries(${name} PRIVATE kumiko_${library} kumiko::fmt)
  target_compile_options(${name} PRIVATE ${KUMIKO_WARNINGS} ${options}
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  target_precompile_headers(${name} PRIVATE
    <algorithm> <functional> <map> <set> <fmt/format.h> ${KUMIKO_PRECOMPILED_${library}})
  foreach(user IN LISTS users)
    target_link_libraries(${user} PRIVATE kumiko::fmt)
    target_precompile_headers(${user} REUSE_FROM ${name})
  endforeach()
endfunction()

# Call this once all targets are declared.
function(kumiko_share_precompiled_headers)
  get_property(targets GLOBAL PROPERTY KUMIKO_OWN_TARGETS)
  set(groups "")
  foreach(target IN LISTS targets)
    kumiko_precompiled_library(library ${target})
    get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
    list(REMOVE_ITEM options ${KUMIKO_WARNINGS})
    if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
      list(FILTER options EXCLUDE REGEX "CONFIG:Release")
    endif()
    if(library)
      string(MD5 digest "${options}")
      string(SUBSTRING "${digest}" 0 6 digest)
      set(group kumiko_headers_of_${library}_${digest})
      list(APPEND groups ${group})
      list(APPEND ${group}_users ${target})
      set(${group}_library ${library})
      set(${group}_options "${options}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES groups)
  foreach(group IN LISTS groups)
    # Precompiling takes about as long as reading the headers twice.
    list(LENGTH ${group}_users count)
    if(count GREATER 2)
      kumiko_precompile(${group} ${${group}_library} "${${group}_options}" "${${group}_users}")
    endif()
  endforeach()
endfunction()
