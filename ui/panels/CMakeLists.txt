kumiko_library(ui_panels
  SOURCES
    icons.cpp paint.cpp prose.cpp scroll_area.cpp text_grid.cpp text_painter.cpp text_view.cpp
    widgets.cpp
    close_question.cpp pipeline_bar.cpp problems.cpp screen.cpp stage_columns.cpp status_line.cpp
    text_panes.cpp top_bar.cpp
  LINKS kumiko_ui_model kumiko::imgui_core
  PRIVATE_LINKS kumiko::fmt)
