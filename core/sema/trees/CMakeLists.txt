# NAST and SNAST, and the inputs and axes that they refer to.
kumiko_library(sema_trees
  SOURCES axes.cpp inputs.cpp prune.cpp snast.cpp tree_printer.cpp
  LINKS kumiko_syntax
  PRIVATE_LINKS kumiko::fmt)
kumiko_optimise_for_size(kumiko_sema_trees)
