# The checks that generated code makes of its input.
kumiko_library(script_input
  SOURCES input_description.cpp input_fields.cpp quick_tests.cpp
  LINKS kumiko_script_program
  PRIVATE_LINKS kumiko::fmt)
kumiko_optimise_for_least_size(kumiko_script_input)
