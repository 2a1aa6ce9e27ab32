# A workspace is one piece of the user's work: its texts, its pass pipeline, its layout and its
# other settings.
kumiko_library(ui_workspace
  SOURCES layout.cpp pass_pipeline.cpp settings.cpp workspace.cpp
  LINKS kumiko_ui_language kumiko_emit kumiko_inspect kumiko_mlir
  PRIVATE_LINKS kumiko::fmt)
kumiko_optimise_for_least_size(kumiko_ui_workspace)
