#include <doctest/doctest.h>

#include "tests/ui/fixtures.hpp"
#include "ui/model/examples.hpp"

namespace kumiko::ui {
namespace {

TEST_CASE("typing goes to the schema at first, and changes the results") {
  Playground model = doubling();
  CHECK(model.focus() == kSchemaPane);
  model.apply(PointAt{kSchemaPane, kDoubling.find("2\n") + 1});
  apply_and_finish(model, TypeText{"0"});
  CHECK(model.session().outputs_json() == R"({"twice":420})");
}

TEST_CASE("results and stages can be selected and copied, but not changed") {
  Playground model = doubling();
  const std::string results = model.document(kResultsPane).text();
  for (const Action& action : Actions{Focus{kResultsPane}, Command::SelectAll, Command::Cut,
                                      TypeText{"x"}, PasteText{"x"}, Erase{Motion::Left}}) {
    model.apply(action);
  }
  CHECK(model.take_copied_text() == results);
  CHECK_FALSE(model.take_copied_text());
  CHECK(model.document(kResultsPane).text() == results);
  CHECK_FALSE(model.workspace().has_edits());
}

TEST_CASE("cut with nothing selected changes neither the text nor the clipboard") {
  Playground model = doubling();
  model.apply(PointAt{kSchemaPane, 3});
  model.apply(Command::Cut);
  CHECK_FALSE(model.take_copied_text());
  CHECK(model.document(kSchemaPane).text() == kDoubling);
}

TEST_CASE("one undo brings back both texts that an example replaced") {
  Playground model = doubling();
  model.apply(TypeText{"# mine\n"});
  model.apply(OpenExample{1});
  CHECK(model.document(kInputPane).text() == examples()[1].input);
  CHECK(model.notice() == "Undo brings your text back");
  CHECK(model.workspace().has_edits());

  model.apply(Command::Undo);
  CHECK(model.document(kSchemaPane).text() == "# mine\n" + kDoubling);
  CHECK(model.document(kInputPane).text() == R"({"n": 21})");
  model.apply(Command::Redo);
  CHECK(model.document(kInputPane).text() == examples()[1].input);
}

TEST_CASE("undoing an example keeps later edits to the other text") {
  Playground model = doubling();
  model.apply(OpenExample{1});
  model.apply(SetText{kInputPane, "[1]"});
  model.apply(Command::Undo);
  CHECK(model.document(kSchemaPane).text() == kDoubling);
  CHECK(model.document(kInputPane).text() == "[1]");
}

TEST_CASE("closing asks only when something would be lost") {
  Playground model = doubling();
  model.apply(OpenExample{2});
  model.apply(TypeText{"x"});
  model.apply(Command::RequestClose);
  CHECK(model.closing() == Closing::Asking);
  model.apply(TypeText{"not while asking"});
  model.apply(Command::Escape);
  CHECK(model.closing() == Closing::No);

  model.apply(Erase{Motion::Left});
  model.apply(Command::RequestClose);
  CHECK(model.closing() == Closing::Yes);
}

TEST_CASE("Tab indents, but after Escape it walks the panes and then leaves them") {
  Playground model = doubling();
  CHECK(model.press({"Tab"}));
  CHECK(model.document(kSchemaPane).text() == "  " + kDoubling);
  model.press({"Escape"});
  CHECK_FALSE(model.press({.key = "Tab", .shift = true}));
  model.press({"Tab"});
  CHECK(model.focus() == kInputPane);
  model.press({"Escape"});
  std::size_t panes = 0;
  while (model.press({"Tab"})) ++panes;
  CHECK(panes == 1 + driver::stages().size());
}

TEST_CASE("results are laid out again for a narrower pane") {
  Playground model(example_origin(0));
  finish_work(model);
  const std::size_t lines = model.document(kResultsPane).buffer().line_count();
  model.apply(FitPane{kResultsPane, {.columns = 32}});
  CHECK(model.document(kResultsPane).buffer().line_count() > lines);
}

}  // namespace
}  // namespace kumiko::ui
