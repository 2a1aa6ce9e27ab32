# This prepares results to be shown as a table, tree, grid, plot or JSON, or to be written as CSV.
kumiko_library(ui_results
  SOURCES cell_search.cpp csv.cpp json_excerpt.cpp presentation.cpp scale.cpp sheet.cpp tree.cpp value_display.cpp
  LINKS kumiko_ui_workspace
  PRIVATE_LINKS kumiko::fmt)
# Its loops run over large outputs.
target_compile_options(kumiko_ui_results PRIVATE $<$<CONFIG:Release>:-O2>)
