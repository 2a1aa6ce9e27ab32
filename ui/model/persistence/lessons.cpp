#include "ui/model/persistence/lessons.hpp"

#include <algorithm>

#include "core/base/diagnostic.hpp"
#include "ui/model/persistence/assets.hpp"
#include "ui/model/persistence/lesson_format.hpp"

namespace kumiko::ui {
namespace {

/// A built-in step names its schema by a file and its selection by a text, which stays right when
/// the schema is edited. This puts in what a workspace would hold instead.
void fill_in(Json& step, const std::string& folder, const std::string& usual_file) {
  const std::string file = step.value("file", usual_file);
  const std::string_view schema = assets().at(folder + file);
  step["schemas"].push_back(
      {{"name", file.ends_with(".mlir") ? "program.mlir" : "schema.kumi"}, {"text", schema}});
  if (!step.contains("select")) return;
  const std::string text = string_of(step.at("select"));
  const std::size_t at = schema.find(text, schema.find(step.value("after", "")));
  if (at == std::string::npos) throw InternalError(folder + " cannot select " + text);
  write_subject(SourceSubject{0, {at, at + text.size()}}, step);
}

Lesson read_lesson(const std::string& name) {
  const std::string folder = "lessons/" + name + "/";
  Json json = Json::parse(assets().at(folder + "lesson.json"));
  for (Json& step : json.at("steps")) fill_in(step, folder, json.value("file", "schema.kumi"));
  return {name, string_of(json.at("title")), string_of(json.at("summary")),
          read_steps(json.at("steps"), {.input = std::string(assets().at(folder + "input.json"))})};
}

}  // namespace

std::span<const std::shared_ptr<const Lesson>> lessons() {
  static const auto all = [] {
    std::vector<std::shared_ptr<const Lesson>> listed;
    for (const Json& name : Json::parse(assets().at("lessons/index.json")))
      listed.push_back(std::make_shared<const Lesson>(read_lesson(string_of(name))));
    return listed;
  }();
  return all;
}

std::shared_ptr<const Lesson> find_lesson(std::string_view name) {
  const auto found = std::ranges::find(lessons(), name, &Lesson::name);
  return found == lessons().end() ? nullptr : *found;
}

std::shared_ptr<const Lesson> lesson_after(const Lesson& lesson) {
  const auto found = std::ranges::find(lessons(), lesson.name, &Lesson::name);
  return lessons().end() - found < 2 ? nullptr : *std::next(found);
}

}  // namespace kumiko::ui
