kumiko_unit_test(toolchain
  SOURCES case_tables_test.cpp fmt_instances_test.cpp
  LINKS kumiko::fmt kumiko::unicode_tables)

if(NOT EMSCRIPTEN AND NOT CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  add_test(NAME setup COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/setup_test.sh")
endif()

# The check must refuse an include from a higher layer: here, LIR as if it lay above the passes.
add_test(NAME toolchain.layers COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}"
  "-DFILES=${PROJECT_SOURCE_DIR}/core/passes/runner.hpp" "-DALLOWED=${PROJECT_SOURCE_DIR}/core/passes"
  -P "${PROJECT_SOURCE_DIR}/cmake/scripts/CheckIncludes.cmake")
set_tests_properties(toolchain.layers PROPERTIES PASS_REGULAR_EXPRESSION "includes[ \n]+core/lir/")
