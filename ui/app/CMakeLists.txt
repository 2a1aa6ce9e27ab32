# All of the application that needs no window, so that tests can drive it.
kumiko_library(ui_app SOURCES app.cpp theme.cpp LINKS kumiko_ui_panels)
kumiko_optimise_for_least_size(kumiko_ui_app)
kumiko_embed(kumiko_ui_app font_files.hpp
  regular_font "${KUMIKO_FONT_REGULAR}"
  semibold_font "${KUMIKO_FONT_SEMIBOLD}"
  mono_font "${KUMIKO_FONT_MONO}")

kumiko_library(ui_window SOURCES window.cpp LINKS kumiko::imgui)
