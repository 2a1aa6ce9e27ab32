# The desktop program's dealings with files. It needs no window, so that tests can drive it.
kumiko_library(ui_disk
  SOURCES file_chooser.cpp file_manager.cpp folder_storage.cpp
  LINKS kumiko_ui_model kumiko_files
  PRIVATE_LINKS kumiko::fmt)
