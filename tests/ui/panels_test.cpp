// Drives the real panels with a pointer.

#include <fmt/format.h>
#include "tests/ui/screen.hpp"

namespace kumiko::ui {
namespace {

TEST_CASE("the mouse selects by drag, double click and Shift") {
  Screen screen;
  screen.drag(screen.place_of(kSchemaPane, "do"), screen.place_of(kSchemaPane, " do", "input"));
  CHECK(screen.selected() == "do\n  input");
  screen.click(screen.place_of(kSchemaPane, "teger"));
  screen.click(screen.place_of(kSchemaPane, "teger"));
  CHECK(screen.selected() == "integer");
  screen.click(screen.place_of(kSchemaPane, "schema"));
  screen.app.set_modifiers(true, false);
  screen.click(screen.place_of(kSchemaPane, "ema"));
  CHECK(screen.selected() == "sch");
}

TEST_CASE("a key that follows a click within one frame goes where the click did") {
  Screen screen;
  screen.click("Data");
  const ImVec2 input = screen.centre_of("Input text");
  Screen::io().AddMousePosEvent(input.x, input.y);
  Screen::io().AddMouseButtonEvent(ImGuiMouseButton_Left, true);
  Screen::io().AddMouseButtonEvent(ImGuiMouseButton_Left, false);
  screen.app.apply(TypeText{"!"});
  CHECK(screen.model().document(kInputPane).text() == R"({"n": 21}!)");
}

TEST_CASE("the menu opens an example, and the banner leads back") {
  Screen screen;
  screen.run(TypeText{" "});
  screen.click("Examples");
  screen.click("Invoice");
  CHECK(screen.model().settings().title == "Invoice");
  screen.click("Go back");
  CHECK(screen.model().document(kSchemaPane).text() == " " + kDoubling);
  screen.click("File");
  screen.click(ImVec2{900, 300});
  CHECK_FALSE(screen.model().dialog());
  CHECK(screen.model().focus() == kSchemaPane);
}

TEST_CASE("a tip comes when the pointer rests, and Ctrl+click goes to the definition") {
  Screen screen;
  screen.rest_on(screen.place_of(kSchemaPane, "n * 2"));
  CHECK(screen.model().tip().value().value == "21");
  CHECK_FALSE(screen.app.wants_frame());
  screen.rest_on(screen.centre_of("Schema text"));
  CHECK_FALSE(screen.model().tip());
  screen.app.set_modifiers(false, true);
  screen.click(screen.place_of(kSchemaPane, "n * 2"));
  CHECK(screen.selected() == ":n");
}

TEST_CASE("a million rows scroll to their end, and each view draws only what shows") {
  std::string row = "[1";
  for (int column = 1; column < 1000; ++column) row += "," + std::to_string(column % 7);
  std::string rows = row + "]";
  for (int count = 1; count < 1000; ++count) rows += "," + row + "]";
  Screen screen(
      Playground({}, Workspace{"schema do input do array :g do array :r do integer :v end end end "
                               "value :v, input.g.r.v end",
                               "{\"g\": [" + rows + "]}"}));
  screen.run(Arrange{Arrangement::Data});
  screen.run(Focus{kResultsPane});
  CHECK(screen.model().view() == View::Grid);
  for (const char* view : {"Grid", "Plot", "Tree", "JSON", "Table"}) {
    screen.click(view);
    CHECK(ImGui::GetDrawData()->TotalVtxCount < 100'000);
  }
  screen.run(MoveCaret{Motion::TextEnd});
  CHECK(screen.app.view().scrolling.table.y.offset > 1'000'000 * 20);
}

TEST_CASE("clicking a problem puts the caret there") {
  Screen screen;
  screen.app.apply(SetText{kInputPane, R"({"n": true})"});
  screen.draw();
  screen.click("problem");
  CHECK(screen.model().focus() == kInputPane);
  CHECK(screen.model().document(kInputPane).selection().caret == 6);
}

TEST_CASE("a chip opens its stage, whose column can be resized, copied, kept and closed") {
  Screen screen;
  const StageColumn& column = screen.model().layout().columns().front();
  screen.click("chip ast");
  CHECK(column.is_open);

  const Rect text = screen.app.view().controls.at("AST text");
  screen.drag({text.right, 400}, {text.left + 500, 400});
  CHECK(column.width == 500);

  screen.click("Copy AST");
  CHECK(std::get<CopyText>(screen.app.take_requests().at(0)).text ==
        screen.model().inspector().text(0).listing->text());
  screen.click("Keep AST open");
  screen.click("chip js");
  CHECK(column.is_open);
  screen.run(ShowStage{0});
  screen.click("Close AST");
  CHECK_FALSE(column.is_open);
}

TEST_CASE("a divider follows a drag") {
  Screen screen;
  screen.drag({screen.app.view().controls.at("Schema text").right, 300}, {360, 300});
  CHECK(screen.model().layout().position(Divider::BeforeStages) == 0.25F);
}

TEST_CASE("sideways scrolling moves the columns") {
  Screen screen;
  screen.run(ChooseStage{0});
  screen.run(ViewCommand::OpenAllStages);
  screen.wheel(screen.centre_of("AST text"), {20, 0});
  CHECK(screen.app.view().scrolling.stage_strip.x.offset > 1000);
}

TEST_CASE("a node of a tree folds, and opens again for a selection inside it") {
  Screen screen;
  screen.click("chip nast");
  screen.click("Close AST");
  const std::string whole = shown_text(screen.model(), "nast");
  screen.click("fold in NAST");
  CHECK(times(shown_text(screen.model(), "nast"), "input.n") == 0);
  screen.click(screen.place_of(kSchemaPane, "n * 2"));
  CHECK(shown_text(screen.model(), "nast") == whole);
}

TEST_CASE("a pane fills the window, and Escape brings the others back") {
  Screen screen;
  screen.click("Fill the window with the results");
  CHECK_FALSE(screen.shows_control("Schema text"));
  screen.run(TextCommand::Escape);
  CHECK(screen.shows_control("Schema text"));
}

TEST_CASE("a right click offers to paste, and asks the platform for the text") {
  Screen screen;
  const ImVec2 place = screen.place_of(kSchemaPane, "twice");
  Screen::io().AddMousePosEvent(place.x, place.y);
  for (const bool is_down : {true, false})
    Screen::io().AddMouseButtonEvent(ImGuiMouseButton_Right, is_down);
  screen.draw();
  screen.click("Paste");
  CHECK(std::holds_alternative<ReadClipboard>(screen.app.take_requests().at(0)));
  CHECK(screen.model().document(kSchemaPane).selection().caret == kDoubling.find("twice"));
}

TEST_CASE("Find goes through all of a long table, and scrolls to each match") {
  std::string names = R"("Émile")";
  for (int row = 1; row < 30'000; ++row) names += row == 25'000 ? R"(,"émile")" : R"(,"somebody")";
  Screen screen(
      finished("schema do input do array :xs do string :x end end value :name, input.xs.x end",
               R"({"xs": [)" + names + "]}"));
  for (const Action& action : Actions{Focus{kResultsPane}, FindCommand::Open, TypeText{"ÉMILE"}})
    screen.run(action);
  screen.settle();
  CHECK(times(screen.text(), "1 of 2") == 1);
  screen.run(FindCommand::Next);
  CHECK(times(screen.text(), "25000") == 1);
  CHECK(screen.shows_control("found cell"));
}

TEST_CASE("a picture says how many single values it has no room for") {
  std::string totals;
  for (int total = 0; total < 40; ++total) totals += fmt::format(" value :total_{0}, {0}", total);
  Screen screen(finished(
      "schema do input do array :xs do float :x end end value :x, input.xs.x" + totals + " end",
      R"({"xs": [1, 2]})"));
  screen.run(ChooseView{{View::Plot}});
  CHECK(times(screen.text(), " more, in the table") == 1);
}

TEST_CASE("on a phone, a step of a lesson opens on the pane that it is about") {
  Screen screen(doubling(), {390, 844});
  screen.run(OpenLesson{{"inlining", 1}});
  CHECK(screen.shows_control("Inline text"));
  screen.click("Next");
  CHECK(screen.model().focus() == kInspectorPane);
}

TEST_CASE("a phone shows an export when it is chosen, and keeps the caret above its keyboard") {
  Screen screen(Playground(Host{}), {390, 844});
  screen.run(ChooseStage{column_of(screen.model(), "js")});
  CHECK(screen.shows_control("JavaScript text"));
  screen.run(GoTo{kSchemaPane, screen.model().document(kSchemaPane).text().find("value :percent")});
  for (const ImVec2 size : {ImVec2(390, 400), ImVec2(844, 170)}) {
    screen.resize(size);
    CHECK(times(screen.text(), ":percent") == 1);
  }
  screen.resize({915, 360});
  screen.run(ChooseStage{column_of(screen.model(), "final")});
  const auto [first, end] = screen.lines_in_sight(screen.model().focus());
  CHECK(end - first >= 10);
}

TEST_CASE("the view follows the caret through a million lines, and draws only what it shows") {
  Screen screen;
  const int vertices = ImGui::GetDrawData()->TotalVtxCount;
  const std::string input = R"({"n": 1, "unread": [)" + std::string(1'000'000, '\n');
  for (const Action& action :
       Actions{SetText{kInputPane, input + "1]}"}, Focus{kInputPane}, MoveCaret{Motion::TextEnd}}) {
    screen.app.apply(action);
  }
  screen.draw();
  CHECK(screen.app.view().controls.at("Input text").contains(screen.app.view().caret));
  CHECK(ImGui::GetDrawData()->TotalVtxCount < 2 * vertices);
}

TEST_CASE("a narrow screen has tabs, and a finger scrolls without selecting") {
  Screen screen(Playground(Host{}), {390, 500});
  Screen::io().AddMouseSourceEvent(ImGuiMouseSource_TouchScreen);
  screen.click("Stages");
  const Pane pane = screen.model().focus();
  REQUIRE(pane.kind == Pane::Kind::Stage);
  const double before = screen.app.view().scrolling.panes.at(pane).y.offset;
  screen.drag({200, 400}, {200, 300});
  CHECK(screen.app.view().scrolling.panes.at(pane).y.offset == before + 100);
  CHECK(screen.selected().empty());
}

TEST_CASE("any size of screen can be drawn, and an idle one asks for no frame") {
  Screen screen(
      Playground({}, Workspace{"schema do input do array :g do array :r do float :v end end end "
                               "value :v, input.g.r.v * 1e300 value :n, 0 / 0 end",
                               R"({"g": [[], [1e8, -1e8, 1e300], [0]]})"}));
  for (const Action& action :
       Actions{SetSimulation{{{{"g.r.v", "v"}}}}, Focus{kResultsPane}, ChooseView{{View::Grid}},
               ChooseView{{View::Plot}}, ChooseView{{View::Tree}}, Focus{kSchemaPane},
               TypeText{"in"}, FindCommand::Open, ShowFailure{"no"}, OpenMenu{Menu::Commands}}) {
    screen.run(action);
    for (const float width : {1.0F, 90.0F, 390.0F, 900.0F, 3840.0F}) {
      for (const float height : {1.0F, 130.0F, 260.0F, 2160.0F}) {
        Screen::io().DisplaySize = {width, height};
        screen.draw();
        CHECK((!screen.model().banner() || screen.model().banner()->text == "no"));
        CHECK_FALSE(screen.app.wants_frame());
      }
    }
  }
}

}  // namespace
}  // namespace kumiko::ui
