# The example in the manual is compiled as it stands there.
set(page "${PROJECT_SOURCE_DIR}/docs/adding-a-pass.md")
set(example "${CMAKE_CURRENT_BINARY_DIR}/example")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}")
file(READ "${page}" rest)
foreach(name IN ITEMS example_pass.cpp example_row.inc)
  string(FIND "${rest}" "```cpp" fence)
  if(fence EQUAL -1)
    message(FATAL_ERROR "${page} has no cpp block for ${name}")
  endif()
  math(EXPR begin "${fence} + 6")
  string(SUBSTRING "${rest}" ${begin} -1 rest)
  string(FIND "${rest}" "```" end)
  string(SUBSTRING "${rest}" 0 ${end} block)
  file(CONFIGURE OUTPUT "${example}/${name}" CONTENT "@block@" @ONLY)
endforeach()

kumiko_unit_test(inspect
  SOURCES
    ../core/support.cpp
    "${example}/example_pass.cpp"
    edited_export_test.cpp
    example_pass_test.cpp
    explanation_test.cpp
    identity_test.cpp
    pass_orders_test.cpp
    pipeline_test.cpp
    running_test.cpp
  LINKS kumiko_emit kumiko_inspect)
target_include_directories(test_inspect PRIVATE "${example}")
