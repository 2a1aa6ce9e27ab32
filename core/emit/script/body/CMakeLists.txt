# The loops and statements of one declaration.
kumiko_library(script_body
  SOURCES body.cpp needs.cpp statements.cpp
  LINKS kumiko_script_input
  PRIVATE_LINKS kumiko::fmt)
kumiko_optimise_for_least_size(kumiko_script_body)
