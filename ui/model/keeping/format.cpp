#include "ui/model/keeping/format.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "ui/model/keeping/settings_format.hpp"

namespace kumiko::ui {
namespace {

constexpr std::string_view kFormatName = "kumiko-workspace";
constexpr std::size_t kMostSchemas = 500;
constexpr std::size_t kMostItems = 20'000;
constexpr int kDeepest = 16;

[[noreturn]] void damaged() { throw FormatError("is damaged, or is not a Kumiko workspace"); }

std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json file_json(const File& file, bool is_record) {
  Json json{{"name", file.name}, {"text", file.document.text()}};
  if (is_record) json["origin"] = std::to_string(file.origin);
  if (is_record && !file.path.empty()) json["path"] = file.path;
  return json;
}

File read_file(const Json& json, Language language, bool is_record) {
  File file(language, name_of(json.at("name")), string_of(json.at("text")));
  // Only our own records may say where to save: a link could name any file.
  if (!is_record) return file;
  file.path = json.value("path", "");
  file.origin = std::strtoull(json.value("origin", "").c_str(), nullptr, 10);
  return file;
}

Json workspace_json(const Workspace& workspace, bool is_record) {
  Json json{{"format", kFormatName}, {"version", kFormatVersion}};
  write_settings(workspace.settings, json);
  write_subject(workspace.subject, json);
  for (const File& schema : workspace.schemas)
    json["schemas"].push_back(file_json(schema, is_record));
  json["input"] = file_json(workspace.input, is_record);
  if (!workspace.edit.document.text().empty()) json["edit"] = file_json(workspace.edit, is_record);
  return json;
}

Workspace workspace_from(const Json& json, bool is_record) {
  Workspace workspace = Workspace::blank();
  const Json& schemas = json.at("schemas");
  if (!schemas.is_array() || schemas.empty() || schemas.size() > kMostSchemas) damaged();
  workspace.schemas.clear();
  for (const Json& schema : schemas) {
    File& file = workspace.schemas.emplace_back(read_file(schema, Language::Kumi, is_record));
    if (workspace.schemas.size() > 1) file.name = import_name(file.name);
  }
  const Json& input = json.at("input");
  if (is_record) {
    workspace.input = read_file(input, Language::Json, true);
  } else {
    workspace.set_input(std::make_shared<SourceFile>(
        SourceFile{name_of(input.at("name")), string_of(input.at("text"))}));
  }
  if (const Json& large = optional(json, "large_input"); is_record && !large.empty())
    workspace.large_input = {name_of(large.at("name")),
                             {},
                             large.value("path", ""),
                             string_of(large.at("key")),
                             large.value("only_copy", false)};
  if (json.contains("edit"))
    workspace.edit = read_file(json.at("edit"), Language::Listing, is_record);
  read_settings(json, workspace.settings);
  workspace.subject = read_subject(json);
  workspace.settings.shown_schema = std::min(workspace.settings.shown_schema, schemas.size() - 1);
  workspace.is_work = !is_record || json.value("work", true);
  return workspace;
}

/// Checks the version before anything else is looked at.
template <class Read>
auto read_versioned(std::string_view text, const Read& read) {
  std::size_t items = 0;
  const auto within_limits = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > kDeepest || ++items > kMostItems) damaged();
    return true;
  };
  try {
    const Json json = Json::parse(text, within_limits);
    if (string_of(json.at("format")) != kFormatName || json.at("version").get<double>() < 1)
      damaged();
    if (json.at("version").get<double>() > kFormatVersion)
      throw FormatError("was made by a newer Kumiko, and this one cannot read it");
    return read(json);
  } catch (const Json::exception&) {
    damaged();
  }
}

}  // namespace

std::string write_workspace(const Workspace& workspace) {
  Json json = workspace_json(workspace, false);
  if (const auto& large = workspace.large_input; large && large->file)
    json["input"] = {{"name", large->name}, {"text", large->file->text}};
  return text_of(json);
}

Workspace read_workspace(std::string_view text) {
  return read_versioned(text, [](const Json& json) { return workspace_from(json, false); });
}

bool looks_like_workspace(std::string_view text) {
  return text.substr(0, 100).find("\"kumiko-workspace\"") != std::string_view::npos;
}

std::string write_record(const Workspace& workspace, std::int64_t time) {
  Json json = workspace_json(workspace, true);
  json["time"] = time;
  json["work"] = workspace.is_work;
  if (const auto& large = workspace.large_input)
    json["large_input"] = {{"name", large->name},
                           {"key", large->key},
                           {"path", large->path},
                           {"only_copy", large->is_only_copy}};
  return text_of(json);
}

Workspace read_record(std::string_view text) {
  return read_versioned(text, [](const Json& json) { return workspace_from(json, true); });
}

RecordSummary summarise_record(std::string_view text) {
  return read_versioned(text, [](const Json& json) {
    const std::string& schema = string_of(json.at("schemas").at(0).at("text"));
    const auto lines = std::ranges::count(schema, '\n') + (schema.ends_with('\n') ? 0 : 1);
    return RecordSummary{name_of(json.at("title")), json.value("time", std::int64_t{0}),
                         static_cast<std::size_t>(lines), json.value("work", true),
                         optional(json, "large_input").value("key", "")};
  });
}

std::string write_appearance(const Appearance& appearance) {
  Json json{{"version", kFormatVersion}, {"text_size", appearance.size_steps}};
  if (appearance.chosen_theme) json["theme"] = appearance.theme() == Theme::Dark ? "dark" : "light";
  return text_of(json);
}

void read_appearance(std::string_view text, Appearance& appearance) {
  const Json json = Json::parse(text, nullptr, false);
  if (!json.is_object()) return;
  if (optional(json, "theme") == "dark") appearance.chosen_theme = Theme::Dark;
  if (optional(json, "theme") == "light") appearance.chosen_theme = Theme::Light;
  if (optional(json, "text_size").is_number_integer())
    appearance.change_text_size(json.at("text_size").get<int>());
}

}  // namespace kumiko::ui
