// Each step of a built-in lesson lists `claims`, which are what its notice says; `doing`, which is
// its "Try" as clicks and edits; and `then`, the claims after that. All must be in sight.

#include "ui/model/persistence/lessons.hpp"

#include <nlohmann/json.hpp>

#include "tests/ui/screen.hpp"
#include "ui/model/persistence/assets.hpp"

namespace kumiko::ui {
namespace {

using nlohmann::json;

Pane pane_named(const Playground& model, const std::string& name) {
  if (name == "schema" || name == "input") return name == "input" ? kInputPane : kSchemaPane;
  return model.pass_pipeline().pane_of(column_of(model, name));
}

std::vector<std::string> rows_in_sight(const Screen& screen) {
  const auto [first, end] = screen.lines_in_sight(kInspectorPane);
  std::vector<std::string> rows;
  for (std::size_t row = first; row < end; ++row)
    rows.push_back(accessible_text(screen.model().inspector().page().rows.at(row)));
  return rows;
}

void perform(Screen& screen, const json& action) {
  const auto pane = [&] { return pane_named(screen.model(), action.at("in")); };
  if (action.contains("click")) {
    screen.click(action["click"].get<std::string>());
  } else if (action.contains("drag")) {
    screen.drag(screen.centre_of(action["drag"]), screen.centre_of(action.at("to")));
  } else if (action.contains("point")) {
    screen.click(screen.place_of(pane(), action["point"]));
  } else if (action.contains("rest")) {
    screen.rest_on(screen.place_of(pane(), action["rest"], action.value("after", "")));
  } else if (action.contains("key")) {
    screen.app.press({action["key"].get<std::string>()});
  } else if (action.contains("input")) {
    screen.run(SetText{kInputPane, action["input"]});
  } else if (action.contains("row")) {
    const std::vector<std::string> rows = rows_in_sight(screen);
    const auto row = std::ranges::find_if(rows, [&](const std::string& text) {
      return times(text, action["row"].get<std::string>()) > 0;
    });
    REQUIRE_MESSAGE(row != rows.end(), inspector(screen.model()));
    screen.click("row " + *row);
  } else {
    const std::string old = action.at("replace");
    const std::size_t at = screen.model().document(pane()).text().find(old);
    REQUIRE(at != std::string::npos);
    for (const Action& each :
         Actions{GoTo{pane(), at}, ExtendTo{pane(), at + old.size()}, PasteText{action.at("by")}})
      screen.run(each);
  }
  screen.settle();
}

void check_column(const Screen& screen, const json& claim) {
  const std::string column = claim["column"];
  const std::string piece = claim.value("has", claim.value("lit", claim.value("hovered", "")));
  const auto [first, end] = screen.lines_in_sight(pane_named(screen.model(), column));
  INFO("lines ", first, " to ", end, " of\n", shown_text(screen.model(), column));
  std::size_t all = 0;
  std::size_t in_sight = 0;
  std::size_t number = 0;
  for (const ShownLine& line : shown_lines(screen.model(), column)) {
    const bool is_lit = (claim.contains("lit") ? line.light.selected : line.light.hovered) ==
                        inspect::Closeness::Same;
    const bool matches = times(line.text, piece) > 0 && (is_lit || claim.contains("has"));
    all += matches ? 1 : 0;
    in_sight += matches && number >= first && number < end ? 1 : 0;
    if (matches && claim.contains("count"))
      CHECK(line.light.count == claim["count"].get<std::uint64_t>());
    ++number;
  }
  if (claim.contains("times")) CHECK(all == claim["times"].get<std::size_t>());
  if (claim.value("times", 1) > 0) CHECK(in_sight > 0);
}

/// These are the last rows of the Cost tab.
void check_falling(const Screen& screen, const json& titles) {
  const std::vector<Row>& rows = screen.model().inspector().page().rows;
  REQUIRE(screen.lines_in_sight(kInspectorPane).second == rows.size());
  float before = 2;
  for (std::size_t at = 0; at < titles.size(); ++at) {
    const Row& row = rows.at(rows.size() - titles.size() + at);
    CHECK(row.text == titles[at].get<std::string>());
    CHECK(row.bars.at(1).share < std::exchange(before, row.bars.at(1).share));
  }
}

void check_claim(const Screen& screen, const json& claim) {
  INFO(claim.dump());
  const auto check_has = [&](const char* key, const std::string& text) {
    CHECK_MESSAGE(times(text, claim.at(key).get<std::string>()) > 0, text);
  };
  CHECK((screen.model().session().problem_count() > 0) == claim.contains("error"));
  if (claim.contains("column")) return check_column(screen, claim);
  if (claim.contains("falling")) return check_falling(screen, claim["falling"]);
  if (claim.contains("status"))
    return check_has("status", screen.model().inspector().verdict().text);
  if (claim.contains("result")) return check_has("result", outputs(screen.model()));
  if (!claim.contains("inspector"))
    return check_has(claim.contains("error") ? "error" : "screen", screen.text());
  std::string rows;
  for (const std::string& row : rows_in_sight(screen)) rows += row + "\n";
  check_has("inspector", rows);
}

void check_step(const LessonPlace& place, const json& step, bool is_presenting) {
  INFO(place.name, ", step ", place.step + 1, std::string(is_presenting ? ", presented" : ""));
  Screen screen(doubling(), is_presenting ? ImVec2(1280, 720) : ImVec2(1366, 768));
  if (is_presenting) screen.run(InspectorCommand::TogglePresenting);
  screen.run(OpenLesson{place});
  screen.settle();
  if (step.contains("select")) CHECK(screen.shows_control("lit source"));
  for (const char* part : {"claims", "doing", "then"}) REQUIRE_FALSE(step.at(part).empty());
  for (const json& claim : step["claims"]) check_claim(screen, claim);
  if (is_presenting) return;
  for (const json& action : step["doing"]) {
    INFO(action.dump());
    perform(screen, action);
  }
  INFO("after the Try");
  for (const json& claim : step["then"]) check_claim(screen, claim);
}

TEST_CASE("what each step of each lesson says is so, and in sight") {
  CHECK(lessons().size() >= 8);
  for (const auto& lesson : lessons()) {
    const json steps =
        json::parse(assets().at("lessons/" + lesson->name + "/lesson.json"))["steps"];
    for (std::size_t step = 0; step < steps.size(); ++step) {
      SUBCASE((lesson->name + " " + std::to_string(step + 1)).c_str()) {
        for (const bool is_presenting : {true, false})
          check_step({lesson->name, step}, steps[step], is_presenting);
      }
    }
  }
}

TEST_CASE("the last lesson ends with Finish") {
  Screen screen;
  screen.run(OpenLesson{{lessons().back()->name, lessons().back()->steps.size() - 1}});
  screen.click("Finish");
  CHECK(screen.model().workspace().lesson_step() == nullptr);
}

}  // namespace

}  // namespace kumiko::ui
