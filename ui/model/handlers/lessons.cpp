// Going through a lesson. Each step starts from the lesson's own text, so that its claims hold.

#include "ui/model/study/lessons.hpp"
#include "ui/model/playground.hpp"

namespace kumiko::ui {

void Playground::handle(const OpenLesson& action) {
  const Lesson* lesson = find_lesson(action.place);
  if (lesson == nullptr) return;
  const LessonStep& step = lesson->steps[action.place.step];
  Workspace workspace(step.schema, lesson->input);
  if (step.settings.recipe.is_mlir()) workspace.schemas.front().name = "program.mlir";
  workspace.settings = step.settings;
  workspace.subject = step.subject;
  workspace.settings.study.is_presenting = settings().study.is_presenting;
  if (const auto* source = std::get_if<SourceSubject>(&step.subject))
    workspace.schemas.front().document.select(Selection::at(source->range.begin));
  if (find_lesson(settings().study.lesson) == lesson)
    for (const Divider divider : {Divider::AbovePipeline, Divider::BeforeInspector})
      workspace.settings.layout.move_divider(divider, layout().position(divider));
  // What was typed during the last step stays in the library.
  open_new(std::move(workspace));
}

void Playground::turn_lesson(bool forwards) {
  const std::optional<LessonPlace> place = settings().study.lesson;
  const Lesson* lesson = find_lesson(place);
  if (lesson == nullptr || !place) return handle(OpenMenu{Menu::Lessons});
  if (!forwards) {
    if (place->step > 0) handle(OpenLesson{{place->name, place->step - 1}});
  } else if (place->step + 1 < lesson->steps.size()) {
    handle(OpenLesson{{place->name, place->step + 1}});
  } else if (lesson != &lessons().back()) {
    handle(OpenLesson{{std::next(lesson)->name}});
  } else {
    handle(OpenMenu{Menu::Lessons});
  }
}

}  // namespace kumiko::ui
