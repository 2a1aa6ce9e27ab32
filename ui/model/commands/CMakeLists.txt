# Commands are plain data: the actions that a user can take, their keys, the dialogs that offer
# them, and the requests that go to the platform.
kumiko_library(ui_commands
  SOURCES dialog.cpp keymap.cpp
  LINKS kumiko_ui_workspace
  PRIVATE_LINKS kumiko::fmt)
kumiko_optimise_for_least_size(kumiko_ui_commands)
