#include "ui/model/persistence/lessons.hpp"

#include <algorithm>

#include "core/base/diagnostic.hpp"
#include "ui/model/persistence/assets.hpp"
#include "ui/model/persistence/settings_format.hpp"

namespace kumiko::ui {
namespace {

LessonStep read_step(const Json& json, const Lesson& lesson) {
  LessonStep step{string_of(json.at("notice")), string_of(json.at("try")), lesson.schema};
  if (json.contains("file"))
    step.schema = assets().at("lessons/" + lesson.name + "/" + string_of(json.at("file")));
  step.settings.title = lesson.title;
  read_settings(json, step.settings);
  step.settings.inspector.lesson = {lesson.name, lesson.steps.size()};
  step.subject = read_subject(json);
  // A lesson names its selection by the text, which stays right when the schema is edited.
  if (json.contains("select")) {
    const std::string& text = string_of(json.at("select"));
    const std::size_t at = step.schema.find(text, step.schema.find(json.value("after", "")));
    if (at == std::string::npos) throw InternalError(lesson.name + " cannot select " + text);
    step.subject = SourceSubject{0, {at, at + text.size()}};
  }
  return step;
}

}  // namespace

std::span<const Lesson> lessons() {
  static const std::vector<Lesson> all = [] {
    std::vector<Lesson> listed;
    for (const Json& name : Json::parse(assets().at("lessons/index.json"))) {
      const std::string folder = "lessons/" + string_of(name);
      const Json json = Json::parse(assets().at(folder + "/lesson.json"));
      Lesson lesson{string_of(name), string_of(json.at("title")), string_of(json.at("summary")),
                    std::string(assets().at(folder + "/" + json.value("file", "schema.kumi"))),
                    std::string(assets().at(folder + "/input.json"))};
      for (const Json& step : json.at("steps")) lesson.steps.push_back(read_step(step, lesson));
      listed.push_back(std::move(lesson));
    }
    return listed;
  }();
  return all;
}

const Lesson* find_lesson(const std::optional<LessonPlace>& place) {
  if (!place) return nullptr;
  const auto found = std::ranges::find(lessons(), place->name, &Lesson::name);
  return found != lessons().end() && place->step < found->steps.size() ? &*found : nullptr;
}

}  // namespace kumiko::ui
