kumiko_library(ui_model
  SOURCES
    text/characters.cpp text/editor_editing.cpp text/editor_selecting.cpp text/finder.cpp
    text/history.cpp text/indentation.cpp text/text_buffer.cpp text/words.cpp
    language/brackets.cpp language/completion.cpp language/inference.cpp language/outline.cpp
    language/inferred_fields.cpp language/input_block.cpp language/sample_input.cpp language/tip.cpp
    results/csv.cpp results/presentation.cpp results/scale.cpp results/sheet.cpp results/tree.cpp
    results/json_excerpt.cpp results/value_display.cpp
    keeping/catalog.cpp keeping/draft.cpp keeping/format.cpp keeping/journal.cpp
    keeping/library.cpp keeping/library_journals.cpp keeping/library_transactions.cpp
    keeping/settings_format.cpp keeping/storage.cpp keeping/zip.cpp
    study/chosen.cpp study/column_text.cpp study/comparison.cpp study/cost_page.cpp
    study/debug_page.cpp study/graph_page.cpp study/history_page.cpp study/lessons.cpp
    study/links.cpp study/listing_filter.cpp study/mlir_columns.cpp study/mlir_pages.cpp
    study/pages.cpp study/probe.cpp study/recipe.cpp study/remarks_page.cpp study/scene.cpp
    study/study.cpp study/values_page.cpp
    handlers/dialogs.cpp handlers/exports.cpp handlers/files.cpp handlers/language.cpp
    handlers/lessons.cpp handlers/mlir.cpp handlers/passes.cpp handlers/screen.cpp
    handlers/saving.cpp handlers/study.cpp handlers/text.cpp handlers/workspaces.cpp
    assets.cpp dialog.cpp document.cpp example_inputs.cpp examples.cpp highlight_code.cpp
    highlight_json.cpp highlight_listing.cpp highlight_schema.cpp keymap.cpp layout.cpp menus.cpp
    mlir_trial.cpp opening.cpp playground.cpp pretty_json.cpp problem.cpp results_menus.cpp
    save_status.cpp session.cpp session_mlir.cpp spoken.cpp study_menus.cpp workspace.cpp
  LINKS kumiko_emit kumiko_inspect kumiko_mlir kumiko::json
  PRIVATE_LINKS kumiko::fmt)
# None of this is in a hot loop, and the page has to download it.
target_compile_options(kumiko_ui_model PRIVATE $<$<CONFIG:Release>:-O2>)

set(folder "${PROJECT_SOURCE_DIR}/assets")
file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE "${folder}"
  "${folder}/*.kumi" "${folder}/*.json" "${folder}/*.mlir")
set(asset_files "")
set(table "")
foreach(path IN LISTS paths)
  string(MAKE_C_IDENTIFIER "${path}" name)
  list(APPEND asset_files ${name} "${folder}/${path}")
  string(APPEND table "{\"${path}\", embedded::${name}},\n")
endforeach()
kumiko_embed(kumiko_ui_model asset_files.hpp ${asset_files})
file(CONFIGURE OUTPUT embedded/kumiko_ui_model/asset_files.inc CONTENT "${table}")
