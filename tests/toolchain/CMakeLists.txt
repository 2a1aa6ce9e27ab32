kumiko_unit_test(toolchain
  SOURCES case_tables_test.cpp fmt_instances_test.cpp
  LINKS kumiko::fmt kumiko::unicode_tables)
