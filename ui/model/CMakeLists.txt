kumiko_library(ui_model
  SOURCES
    text/characters.cpp text/editor_editing.cpp text/editor_selecting.cpp text/history.cpp
    text/indentation.cpp text/text_buffer.cpp text/words.cpp
    document.cpp examples.cpp highlight_json.cpp highlight_listing.cpp highlight_schema.cpp
    keymap.cpp layout.cpp playground.cpp pretty_json.cpp problem.cpp session.cpp workspace.cpp
  LINKS kumiko_driver
  PRIVATE_LINKS kumiko::fmt)

set(example_files "")
foreach(name bakery invoice life race tax zscores)
  set(folder "${PROJECT_SOURCE_DIR}/assets/examples/${name}")
  list(APPEND example_files
    ${name}_schema "${folder}/schema.kumi" ${name}_input "${folder}/input.json")
endforeach()
kumiko_embed(kumiko_ui_model example_files.hpp ${example_files})
