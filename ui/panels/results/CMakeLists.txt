# These panels draw the results as a table, tree, grid, plot or JSON.
kumiko_library(ui_results_panels
  SOURCES grid_view.cpp plot_view.cpp results_pane.cpp simulation_bar.cpp table_view.cpp
    tree_view.cpp
  LINKS kumiko_ui_text_panels
  PRIVATE_LINKS kumiko::fmt)
# Its loops run over large outputs.
target_compile_options(kumiko_ui_results_panels PRIVATE $<$<CONFIG:Release>:-O2>)
