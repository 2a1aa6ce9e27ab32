kumiko_unit_test(toolchain
  SOURCES case_tables_test.cpp fmt_instances_test.cpp
  LINKS kumiko::fmt kumiko::unicode_tables)

if(NOT EMSCRIPTEN AND NOT CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  add_test(NAME setup COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/setup_test.sh")
endif()
