# The text view draws every editor and listing, with its find bar.
kumiko_library(ui_text_panels
  SOURCES column_painter.cpp find_bar.cpp text_grid.cpp text_painter.cpp text_view.cpp
  LINKS kumiko_ui_widgets
  PRIVATE_LINKS kumiko::fmt)
# It paints each character in sight on every frame.
target_compile_options(kumiko_ui_text_panels PRIVATE $<$<CONFIG:Release>:-O2>)
