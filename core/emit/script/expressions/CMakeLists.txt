# The guards and the expression that calculate one value.
kumiko_library(script_expressions
  SOURCES dialect.cpp functions.cpp range.cpp step_builder.cpp
  LINKS kumiko_lir
  PRIVATE_LINKS kumiko::fmt)
kumiko_optimise_for_least_size(kumiko_script_expressions)
