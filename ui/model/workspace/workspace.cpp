#include "ui/model/workspace/workspace.hpp"

#include <algorithm>

#include "core/base/ascii.hpp"
#include "core/sema/module_loader.hpp"
#include "ui/model/editor/characters.hpp"

namespace kumiko::ui {

std::uint64_t fingerprint(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325;  // FNV-1a.
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return hash;
}

File::File(Language language, std::string file_name, std::string_view text, std::string on_disk)
    : name(std::move(file_name)), document(language), path(std::move(on_disk)) {
  document.reset(text);
  origin = fingerprint(document.text());
  revision_and_fingerprint_ = {document.buffer().revision(), origin};
}

bool File::is_changed() const {
  if (revision_and_fingerprint_.first != document.buffer().revision())
    revision_and_fingerprint_ = {document.buffer().revision(), fingerprint(document.text())};
  return revision_and_fingerprint_.second != origin;
}

// The typed tree, the first loops and the last: the whole story in three columns.
Settings::Settings()
    : layout(pass_pipeline.columns().size(),
             {pass_pipeline.first_lir() - 1, pass_pipeline.first_lir(), pass_pipeline.last_lir()}) {
}

void Settings::set_language(bool is_mlir) {
  change_pass_pipeline(is_mlir ? pass_pipeline.for_mlir() : PassPipeline(pass_pipeline.steps()));
  const std::vector<std::size_t> open =
      is_mlir ? std::vector<std::size_t>{1, 2, 3}
              : std::vector{pass_pipeline.first_lir() - 1, pass_pipeline.first_lir(),
                            pass_pipeline.last_lir()};
  for (const std::size_t column : open) layout.set_folded(column, false);
  layout.show_first_open_stage();
  if (is_mlir && inspector.tab && !has_mlir_page(*inspector.tab))
    inspector.tab = InspectorTab::History;
}

void Settings::change_pass_pipeline(PassPipeline changed) {
  std::vector<std::optional<std::size_t>> old_places;
  old_places.reserve(changed.columns().size());
  for (const Column& column : changed.columns())
    old_places.push_back(pass_pipeline.find(column.name));
  layout.rearrange(old_places);
  pass_pipeline = std::move(changed);
  ColumnOptions& options = inspector.columns;
  if (!pass_pipeline.find(options.pinned)) options.pinned.clear();
  options.stepping.reset();
}

Workspace::Workspace(std::string_view schema, std::string json)
    : schemas{File(Language::Kumi, "schema.kumi", schema)},
      input(Language::Json, "input.json", "") {
  set_input(std::make_shared<SourceFile>(SourceFile{input.name, std::move(json)}));
}

Workspace Workspace::blank() { return {"schema do\n  input do\n  end\n\nend\n", "{}\n"}; }

bool Workspace::has_blank_schema() const {
  return schemas[0].document.text() == blank().schemas[0].document.text();
}

const File& Workspace::file(Pane pane) const {
  return pane == kInputPane ? input : schemas.at(pane.index);
}

File& Workspace::file(Pane pane) { return pane == kInputPane ? input : schemas.at(pane.index); }

std::vector<Pane> Workspace::panes() const {
  std::vector<Pane> all(schemas.size() + 1, kInputPane);
  for (std::size_t tab = 0; tab < schemas.size(); ++tab) all[tab] = Pane::of_schema(tab);
  return all;
}

std::optional<std::size_t> Workspace::find_import(std::string_view name) const {
  for (std::size_t tab = 1; tab < schemas.size(); ++tab)
    if (schemas[tab].name == name) return tab;
  return std::nullopt;
}

std::vector<std::string> Workspace::imported_files() const {
  std::vector<std::string> all;
  for (const File& schema : schemas)
    for (std::string& name : schema.document.outline().imported_files())
      all.push_back(std::move(name));
  return all;
}

std::shared_ptr<const SourceFile> Workspace::input_source() const {
  if (large_input) return large_input->file;
  return std::make_shared<SourceFile>(SourceFile{input.name, input.document.text()});
}

bool Workspace::has_changed_files() const {
  return input_is_only_copy() || std::ranges::any_of(schemas, &File::is_changed);
}

bool Workspace::input_is_only_copy() const {
  return input.is_changed() || (large_input && large_input->is_only_copy);
}

void Workspace::set_input(const std::shared_ptr<const SourceFile>& source,
                          const std::string& path) {
  if (source->text.size() >= LargeInput::kSmallest) {
    large_input = {source->name, source, path};
    input.path.clear();  // Whatever the editor holds later is not meant for the old file.
  } else {
    large_input.reset();
    input = File(Language::Json, source->name, source->text, path);
  }
}

void Workspace::take_fetched_input(std::string text) {
  if (!large_input) return;
  LargeInput& large = *large_input;
  large.file = std::make_shared<SourceFile>(SourceFile{large.name, std::move(text)});
  large.problem.clear();
  if (large.file->text.size() >= LargeInput::kSmallest && !large.origin) return;
  input = File(Language::Json, large.name, large.file->text, large.path);
  input.origin = large.origin.value_or(large.is_only_copy ? 0 : input.origin);
  stored_input = {input.document.buffer().revision(), large.key, large.file};
  large_input.reset();
}

std::string import_name(std::string_view wanted) {
  if (wanted.ends_with(".kumi")) wanted.remove_suffix(5);
  std::string module;
  for (const char c : wanted) {
    const bool separates = c == '/' || c == ':';
    if (!separates || !module.empty()) module += separates ? ':' : is_word_character(c) ? c : '_';
  }
  while (module.ends_with(':')) module.pop_back();
  return module_path(module.empty() ? "module" : module);
}

std::string last_part(const std::string& path) { return path.substr(path.find_last_of("/\\") + 1); }

std::string file_name(std::string_view title, std::string_view extension) {
  std::string name;
  for (const char c : lower_case(title)) {
    if (is_word_character(c)) {
      name += c;
    } else if (!name.empty() && !name.ends_with('_')) {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  return (name.empty() ? "untitled" : name).append(extension);
}

}  // namespace kumiko::ui
