// Each step of a lesson lists claims: what its text says that the screen shows. A claim with `then`
// is about the screen after the change that the step suggests.

#include "ui/model/persistence/lessons.hpp"

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/ui/inspector_fixtures.hpp"
#include "ui/model/persistence/assets.hpp"

namespace kumiko::ui {
namespace {

void make_change(Playground& model, const nlohmann::json& change) {
  const auto replace_in = [&](Pane pane, const nlohmann::json& pair) {
    model.apply(SetText{pane, replaced(model.document(pane).text(), pair.at(0), pair.at(1))});
  };
  if (change.contains("replace")) replace_in(kSchemaPane, change["replace"]);
  if (change.contains("input")) model.apply(SetText{kInputPane, change["input"]});
  if (change.contains("passes")) {
    const PassPipeline pass_pipeline = pass_pipeline_of(change["passes"]);
    model.apply(ChangePasses{pass_pipeline, pass_pipeline.last_lir()});
  }
  if (change.contains("edit")) {
    model.apply(EditByHand{model.layout().current_stage()});
    replace_in(kEditPane, change["edit"]);
  }
  if (change.contains("inspector"))
    change_view(model, [](InspectorSettings& view) { view.tab = InspectorTab::Remarks; });
  finish_work(model);
}

std::uint64_t work_of(Playground& model, const std::string& column) {
  change_view(model, [](InspectorSettings& view) { view = {.shows_counts = true}; });
  std::uint64_t total = 0;
  for (const ShownLine& line : shown_lines(model, column)) total += line.light.count.value_or(0);
  return total;
}

void check_column(const Playground& model, const nlohmann::json& claim) {
  const std::string column = claim["column"];
  const bool is_lit = claim.contains("lit");
  const std::string piece = claim[is_lit ? "lit" : "has"];
  const std::string text = is_lit ? lit_text(model, column) : shown_text(model, column);
  INFO(text);
  if (claim.contains("times")) {
    CHECK(times(text, piece) == claim["times"].get<std::size_t>());
  } else {
    CHECK(times(text, piece) > 0);
  }
  if (!claim.contains("count")) return;
  for (const ShownLine& line : shown_lines(model, column))
    if (times(line.text, piece) > 0 && (!is_lit || line.light.selected == inspect::Closeness::Same))
      CHECK(line.light.count == claim["count"].get<std::uint64_t>());
}

void check_claim(Playground& model, const nlohmann::json& claim) {
  const auto check_has = [&](const char* key, const std::string& text) {
    CHECK_MESSAGE(times(text, claim[key].get<std::string>()) > 0, text);
  };
  if (claim.contains("then")) make_change(model, claim["then"]);
  if (!claim.contains("column") || claim.contains("count")) finish_inspection(model);
  if (claim.contains("column")) return check_column(model, claim);
  if (claim.contains("inspector")) return check_has("inspector", inspector(model));
  if (claim.contains("status")) return check_has("status", model.inspector().verdict().text);
  if (claim.contains("result")) return check_has("result", outputs(model));
  if (claim.contains("error")) return check_has("error", model.session().diagnostics_json());
  if (claim.contains("falling")) {
    std::uint64_t before = UINT64_MAX;
    for (const nlohmann::json& column : claim["falling"]) {
      const std::uint64_t work = work_of(model, column);
      CHECK(work < std::exchange(before, work));
    }
    return;
  }
  for (const auto& work : claim.at("work").items())
    CHECK(work_of(model, work.key()) == work.value().get<std::uint64_t>());
}

}  // namespace

TEST_CASE("what each step of each lesson says is so") {
  CHECK(lessons().size() >= 8);
  for (const Lesson& lesson : lessons()) {
    const nlohmann::json steps =
        nlohmann::json::parse(assets().at("lessons/" + lesson.name + "/lesson.json"))["steps"];
    for (std::size_t step = 0; step < steps.size(); ++step) {
      CHECK_FALSE(steps[step].at("claims").empty());
      for (const nlohmann::json& claim : steps[step].at("claims")) {
        INFO(lesson.name, ", step ", step + 1, ": ", claim.dump());
        Playground model = doubling();
        apply_and_finish(model, OpenLesson{{lesson.name, step}});
        REQUIRE((model.session().problem_count() > 0) ==
                (claim.contains("error") && !claim.contains("then")));
        for (const nlohmann::json& name : steps[step]["layout"]["open"])
          CHECK_FALSE(model.layout().columns()[column_of(model, name.get<std::string>())].folded);
        check_claim(model, claim);
      }
    }
  }
}

TEST_CASE("each lesson's schema fits the editor of a presentation at 1280 by 720") {
  for (const auto& [path, text] : assets()) {
    if (!path.starts_with("lessons/") || !path.ends_with(".kumi")) continue;
    std::size_t column = 0;
    std::size_t widest = 0;
    for (const char c : text) widest = std::max(widest, column = c == '\n' ? 0 : column + 1);
    CHECK_MESSAGE(widest <= 48, path);
  }
}

TEST_CASE("going through the lessons keeps what was typed on the way") {
  Playground model = doubling();
  apply_and_finish(model, OpenLesson{{lessons()[0].name}});
  model.apply(InspectorCommand::TogglePresenting);
  apply_and_finish(model, TypeText{"1 + "});
  const std::string typed = model.document(kSchemaPane).text();

  CHECK(model.press({.key = "PageDown"}));
  CHECK(model.settings().inspector.lesson == LessonPlace{lessons()[0].name, 1});
  CHECK(model.settings().inspector.is_presenting);
  CHECK(model.document(kSchemaPane).text() == lessons()[0].schema);
  model.apply(offer(model));
  CHECK(model.document(kSchemaPane).text() == typed);

  for (std::size_t step = 0; step < lessons()[0].steps.size(); ++step)
    model.apply(LessonCommand::NextStep);
  CHECK(model.settings().inspector.lesson == LessonPlace{lessons()[1].name, 0});
  CHECK(times(announcement(model), lessons()[1].steps[0].notice) == 1);
}

}  // namespace kumiko::ui
