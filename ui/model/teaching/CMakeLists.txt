# This prepares what a teacher gives out: a handout for printing, and the panes of a frame.
kumiko_library(ui_teaching
  SOURCES embedding.cpp handouts.cpp
  LINKS kumiko_ui_inspector
  PRIVATE_LINKS kumiko::fmt)
kumiko_optimise_for_least_size(kumiko_ui_teaching)
