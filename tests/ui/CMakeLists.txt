kumiko_unit_test(ui_model
  SOURCES
    dialog_test.cpp editor_test.cpp examples_test.cpp exports_test.cpp highlight_test.cpp keymap_test.cpp
    inference_test.cpp language_test.cpp layout_test.cpp opening_test.cpp playground_test.cpp pretty_json_test.cpp
    authoring_test.cpp author_tests_test.cpp explanations_test.cpp tables_test.cpp teaching_test.cpp mlir_test.cpp results_test.cpp session_test.cpp inspector_test.cpp text_test.cpp
  LINKS kumiko_ui_model kumiko_files)
kumiko_unit_test(ui_controllers SOURCES controllers_test.cpp LINKS kumiko_ui_controllers)
kumiko_unit_test(ui_storage
  SOURCES formats_test.cpp persistence_test.cpp storage_simulation_test.cpp
  LINKS kumiko_ui_model kumiko_files)

if(NOT EMSCRIPTEN)
  kumiko_unit_test(ui_scripting SOURCES lir_program_test.cpp scripting_test.cpp
    LINKS kumiko_files kumiko_processes kumiko_ui_model)
  kumiko_unit_test(ui_disk SOURCES disk_test.cpp LINKS kumiko_ui_disk)
  kumiko_unit_test(files SOURCES writing_test.cpp LINKS kumiko_files)
  kumiko_unit_test(ui_folder_storage SOURCES folder_storage_test.cpp LINKS kumiko_ui_disk)
endif()
if(KUMIKO_HAS_PLAYGROUND AND NOT EMSCRIPTEN)
  kumiko_unit_test(ui_panels SOURCES legibility_test.cpp lessons_test.cpp panels_test.cpp
    LINKS kumiko_processes kumiko_ui_app kumiko::fmt)
endif()
