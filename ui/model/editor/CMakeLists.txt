# This is a plain text editor: a buffer, a selection, undo, indentation and searching.
kumiko_library(ui_editor
  SOURCES characters.cpp editor_editing.cpp editor_selecting.cpp finder.cpp history.cpp
    indentation.cpp text_buffer.cpp words.cpp wrapping.cpp
  LINKS kumiko_kernels
  PRIVATE_LINKS kumiko::fmt)
# Its loops run over whole texts.
target_compile_options(kumiko_ui_editor PRIVATE $<$<CONFIG:Release>:-O2>)
