kumiko_library(ui_panels
  SOURCES
    column_painter.cpp icons.cpp overlay.cpp paint.cpp picture.cpp pointer_link.cpp prose.cpp
    scroll_area.cpp text_grid.cpp text_painter.cpp text_view.cpp widgets.cpp
    assistance.cpp banners.cpp dialog_view.cpp editor_panes.cpp find_bar.cpp grid_view.cpp
    graph_view.cpp inspector.cpp inspector_rows.cpp lesson_pane.cpp
    pipeline_bar.cpp plot_view.cpp problems.cpp results_pane.cpp screen.cpp simulation_bar.cpp
    stage_columns.cpp stage_pane.cpp status_line.cpp table_view.cpp top_bar.cpp tree_view.cpp
  LINKS kumiko_ui_model kumiko::imgui_core
  PRIVATE_LINKS kumiko::fmt)
target_compile_options(kumiko_ui_panels PRIVATE $<$<CONFIG:Release>:-O2>)
