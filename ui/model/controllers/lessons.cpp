#include "ui/model/controllers/lessons.hpp"

#include "ui/model/persistence/lessons.hpp"

namespace kumiko::ui {

void LessonController::handle(const OpenLesson& action) {
  const Lesson* lesson = find_lesson(action.place);
  if (lesson == nullptr) return;
  const LessonStep& step = lesson->steps[action.place.step];
  Workspace workspace(step.schema, lesson->input);
  if (step.settings.pass_pipeline.is_mlir()) workspace.schemas.front().name = "program.mlir";
  workspace.settings = step.settings;
  workspace.subject = step.subject;
  workspace.settings.inspector.is_presenting = workspace_.settings.inspector.is_presenting;
  if (const auto* source = std::get_if<SourceSubject>(&step.subject))
    workspace.schemas.front().document.select(Selection::at(source->range.begin));
  if (find_lesson(workspace_.settings.inspector.lesson) == lesson)
    for (const Divider divider : {Divider::AbovePipeline, Divider::BeforeInspector})
      workspace.settings.layout.move_divider(divider, workspace_.settings.layout.position(divider));
  // What was typed during the last step stays in the library.
  workspaces_.open_new(std::move(workspace));
}

void LessonController::handle(LessonCommand command) {
  const std::optional<LessonPlace> place = workspace_.settings.inspector.lesson;
  const Lesson* lesson = find_lesson(place);
  if (lesson == nullptr || !place) return outbox_.follow_with(OpenMenu{Menu::Lessons});
  if (command == LessonCommand::PreviousStep) {
    if (place->step > 0) handle(OpenLesson{{place->name, place->step - 1}});
  } else if (place->step + 1 < lesson->steps.size()) {
    handle(OpenLesson{{place->name, place->step + 1}});
  } else if (lesson != &lessons().back()) {
    handle(OpenLesson{{std::next(lesson)->name}});
  } else {
    outbox_.follow_with(OpenMenu{Menu::Lessons});
  }
}

}  // namespace kumiko::ui
