// A teacher makes a lesson, shares it, presents it and prints it.

#include <doctest/doctest.h>

#include "tests/ui/inspector_fixtures.hpp"
#include "ui/files/files.hpp"
#include "ui/model/persistence/format.hpp"
#include "ui/model/persistence/lessons.hpp"

namespace kumiko::ui {
namespace {

const std::string kRepeating = replaced(kDoubling, "input.n * 2", "(input.n + 1) * (input.n + 1)");

void add_step(Playground& model, const std::string& text) {
  for (const Action& action : Actions{LessonCommand::AddStep, PasteText{text}, TextCommand::Escape})
    apply_and_finish(model, action);
}

Playground with_two_steps() {
  Playground model = doubling();
  model.apply(ChooseStage{column_of(model, "ast")});
  add_step(model, "See the tree.\nTry: Fold it.");
  apply_and_finish(model, SetText{kSchemaPane, kRepeating});
  model.apply(ChooseStage{column_of(model, "lir_02_1_cse")});
  add_step(model, "<script>alert(1)</script> `n` is loaded once.");
  return model;
}

void check_two_steps(Playground& model) {
  apply_and_finish(model, LessonCommand::Start);
  REQUIRE(model.workspace().lesson->steps.size() == 2);
  CHECK(model.workspace().lesson_step()->notice == "See the tree.");
  CHECK(model.workspace().lesson_step()->exercise == "Fold it.");
  CHECK(model.layout().chosen_stage() == column_of(model, "ast"));
  CHECK(outputs(model) == R"({"twice":42})");
  apply_and_finish(model, LessonCommand::NextStep);
  CHECK(model.layout().chosen_stage() == column_of(model, "lir_02_1_cse"));
  CHECK(outputs(model) == R"({"twice":484})");
}

std::string handout(Playground& model) {
  model.apply(ExportCommand::Handout);
  finish_work(model);
  return taken<OfferFile>(model).text;
}

TEST_CASE("a lesson that is made in the page goes into a link, with each step's texts and view") {
  Playground teacher = with_two_steps();
  teacher.apply(FileCommand::Share);
  Playground student(Host{});
  apply_and_finish(student, OpenLink{taken<CopyLink>(teacher).workspace});
  check_two_steps(student);
}

TEST_CASE("a stored lesson opens whole") {
  Playground model(Host{});
  apply_and_finish(
      model, OpenLink{read_bytes(KUMIKO_SOURCE_DIR "/tests/formats/workspace_1_lesson.kumiko")});
  check_two_steps(model);
}

TEST_CASE("steps are reordered, and a deleted one can be had back") {
  Playground model = with_two_steps();
  model.apply(LessonCommand::MoveEarlier);
  CHECK(model.workspace().lesson->steps.back().notice == "See the tree.");
  apply_and_finish(model, LessonCommand::DeleteStep);
  CHECK(model.workspace().lesson->steps.size() == 1);
  apply_and_finish(model, offer(model));
  CHECK(model.workspace().lesson->steps.size() == 2);
}

TEST_CASE("a lesson's handout has its steps, diffs and remarks, and its text stays text") {
  Playground model = with_two_steps();
  const std::string html = handout(model);
  for (const char* piece : {"<h2>CSE</h2>", "Try: Fold it.", "merged with %t",
                            "has been calculated already", "&lt;script&gt;"})
    CHECK_MESSAGE(times(html, piece) > 0, std::string(piece));
  CHECK(times(html, "<script") == 0);
}

TEST_CASE("without a lesson, the handout has only the passes that did something") {
  Playground model = finished(kRepeating, R"({"n": 1})");
  const std::string html = handout(model);
  CHECK(times(html, "<h2>CSE<") == 1);
  CHECK(times(html, ">LICM<") == 0);
}

TEST_CASE("a remote control goes through the rewrites of a pass, and then on") {
  Playground model = finished(kRepeating, R"({"n": 1})");
  model.apply(InspectorCommand::TogglePresenting);
  const std::size_t cse = column_of(model, "lir_02_1_cse");
  for (const std::size_t shown : {1U, 2U, 3U}) {
    CHECK(model.press({"PageDown"}));
    CHECK(model.inspector().text(cse).rewrites_shown == shown);
  }
  model.press({"PageDown"});
  CHECK(model.layout().chosen_stage() > cse);
}

TEST_CASE("going through the lessons keeps what was typed on the way") {
  const Lesson& first = *lessons()[0];
  Playground model = doubling();
  apply_and_finish(model, OpenLesson{{first.name}});
  model.apply(InspectorCommand::TogglePresenting);
  apply_and_finish(model, TypeText{"1 + "});
  const std::string typed = model.document(kSchemaPane).text();

  CHECK(model.press({.key = "PageDown"}));
  CHECK(model.settings().inspector.lesson == LessonPlace{first.name, 1});
  CHECK(model.settings().inspector.is_presenting);
  CHECK(model.document(kSchemaPane).text() == first.steps[1].schemas[0].text);
  model.apply(offer(model));
  CHECK(model.document(kSchemaPane).text() == typed);

  for (std::size_t step = 0; step < first.steps.size(); ++step)
    model.apply(LessonCommand::NextStep);
  CHECK(model.settings().inspector.lesson == LessonPlace{lessons()[1]->name, 0});
  CHECK(times(announcement(model), lessons()[1]->steps[0].notice) == 1);
}

}  // namespace

}  // namespace kumiko::ui
