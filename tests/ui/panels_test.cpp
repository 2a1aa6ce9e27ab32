// Drives the real panels with a pointer, in an ImGui context that has no window.

#include <doctest/doctest.h>
#include <imgui.h>

#include <memory>

#include "tests/ui/fixtures.hpp"
#include "ui/app/app.hpp"

namespace kumiko::ui {
namespace {

// Places on a screen of 1440 by 900.
constexpr ImVec2 kFirstSpine{14, 700};
constexpr ImVec2 kFirstOpenColumn{250, 700};

/// The left edge of a character in the schema editor.
ImVec2 schema_cell(float line, float column) { return {48 + 8 * column, 100 + 20 * line}; }

class Screen {
 public:
  explicit Screen(Playground model = doubling(), ImVec2 size = {1440, 900})
      : app(std::move(model), [] { ImGui::GetIO().DeltaTime = 0.01F; }) {
    io().IniFilename = nullptr;
    io().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    io().DisplaySize = size;
    draw();
  }

  static ImGuiIO& io() { return ImGui::GetIO(); }
  void draw() {
    app.build_frame();
    app.build_frame();
  }
  void drag(ImVec2 from, ImVec2 to) {
    io().AddMousePosEvent(from.x, from.y);
    io().AddMouseButtonEvent(ImGuiMouseButton_Left, true);
    io().AddMousePosEvent(to.x, to.y);
    draw();
    io().AddMouseButtonEvent(ImGuiMouseButton_Left, false);
    draw();
  }
  void click(ImVec2 point) { drag(point, point); }
  ImVec2 centre_of(const std::string& control) const {
    return app.view().controls.at(control).centre();
  }
  void click(const std::string& control) { click(centre_of(control)); }
  void rest_on(ImVec2 point) {
    io().AddMousePosEvent(point.x, point.y);
    for (int frame = 0; frame < 50; ++frame) draw();
  }
  void run(const Action& action) {
    app.apply(action);
    while (model().is_busy()) app.work();
    draw();
  }
  void wheel(ImVec2 point, ImVec2 notches) {
    io().AddMousePosEvent(point.x, point.y);
    io().AddMouseWheelEvent(-notches.x, -notches.y);
    draw();
  }
  const Playground& model() const { return app.model(); }
  std::string selected() const {
    return std::string(model().document(model().focus()).selected_text());
  }

  std::unique_ptr<ImGuiContext, decltype(&ImGui::DestroyContext)> context{ImGui::CreateContext(),
                                                                          ImGui::DestroyContext};
  App app;
};

TEST_CASE("the mouse selects by drag, double click and Shift") {
  Screen screen;
  screen.drag(schema_cell(0, 7), schema_cell(1, 7));
  CHECK(screen.selected() == "do\n  input");
  screen.click(schema_cell(2, 6));
  screen.click(schema_cell(2, 6));
  CHECK(screen.selected() == "integer");
  screen.click(schema_cell(0, 0));
  screen.app.set_modifiers(true, false);
  screen.click(schema_cell(0, 3));
  CHECK(screen.selected() == "sch");
}

TEST_CASE("a key that follows a click within one frame goes where the click did") {
  Screen screen;
  Screen::io().AddMousePosEvent(900, 300);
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
  screen.rest_on(schema_cell(4, 22.5F));
  CHECK(screen.model().tip().value().value == "21");
  CHECK_FALSE(screen.app.wants_frame());
  screen.rest_on(schema_cell(9, 1));
  CHECK_FALSE(screen.model().tip());
  screen.app.set_modifiers(false, true);
  screen.click(schema_cell(4, 22.3F));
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

TEST_CASE("a spine unfolds, and the column can be resized, copied and folded") {
  Screen screen;
  const StageColumn& column = screen.model().layout().columns().front();
  screen.click(kFirstSpine);
  CHECK_FALSE(column.folded);
  screen.drag({Layout::kReadableColumn, 700}, {300, 700});
  CHECK(column.width == 300);
  screen.click("Copy AST");
  CHECK(std::get<CopyText>(screen.app.take_requests().at(0)).text ==
        screen.model().inspector().text(0).listing->text());
  screen.click(ImVec2{282, screen.centre_of("Copy AST").y});
  CHECK(column.folded);
}

TEST_CASE("a divider follows a drag") {
  Screen screen;
  screen.drag({634, 300}, {360, 300});
  CHECK(screen.model().layout().position(Divider::AfterSchema) == 0.25F);
}

TEST_CASE("sideways scrolling that a column cannot use moves the columns") {
  Screen screen;
  screen.app.apply(ViewCommand::UnfoldAll);
  screen.draw();
  screen.wheel(kFirstOpenColumn, {20, 0});
  CHECK(screen.app.view().scrolling.stage_strip.x.offset > 1000);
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
  CHECK(screen.app.view().caret.top > 400);
  CHECK(screen.app.view().caret.bottom < 503);
  CHECK(ImGui::GetDrawData()->TotalVtxCount < 2 * vertices);
}

TEST_CASE("a narrow screen has tabs, and a finger scrolls without selecting") {
  Screen screen(Playground(Host{}), {390, 500});
  Screen::io().AddMouseSourceEvent(ImGuiMouseSource_TouchScreen);
  screen.click("Stages");
  const Pane pane = screen.model().focus();
  REQUIRE(pane.kind == Pane::Kind::Stage);
  screen.drag({200, 400}, {200, 300});
  CHECK(screen.app.view().scrolling.panes.at({pane.kind, pane.index}).y.offset == 100);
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
