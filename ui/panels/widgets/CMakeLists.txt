# Widgets are what all panels are drawn with: painting, icons, buttons, overlays and scrolling.
kumiko_library(ui_widgets
  SOURCES icons.cpp overlay.cpp paint.cpp paint_log.cpp picture.cpp pointer_link.cpp prose.cpp scroll_area.cpp
    widgets.cpp
  LINKS kumiko_ui_model kumiko::imgui_core
  PRIVATE_LINKS kumiko::fmt)
# Every cell and glyph is painted through it.
target_compile_options(kumiko_ui_widgets PRIVATE $<$<CONFIG:Release>:-O2>)
