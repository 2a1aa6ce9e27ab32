#include "ui/model/controllers/lessons.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/ascii.hpp"
#include "ui/model/persistence/lessons.hpp"

namespace kumiko::ui {
namespace {

/// In the text that a teacher writes, a line that starts so begins the exercise.
constexpr std::string_view kTryMark = "Try:";

std::string without_blank_ends(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \n"), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(" \n") + 1));
}

void take_text(LessonStep& step, const std::string& text) {
  const std::size_t mark =
      std::min(lower_case("\n" + text).find("\n" + lower_case(kTryMark)), text.size());
  step.notice = without_blank_ends(std::string_view(text).substr(0, mark));
  step.exercise = without_blank_ends(
      std::string_view(text).substr(std::min(mark + kTryMark.size(), text.size())));
}

}  // namespace

void LessonController::handle(const OpenLesson& action) {
  if (action.place.name.empty()) return go_to(action.place.step);
  Workspace lesson = Workspace::blank();
  lesson.lesson = find_lesson(action.place.name);
  if (!lesson.lesson || action.place.step >= lesson.lesson->steps.size()) return;
  lesson.settings.inspector.is_presenting = workspace_.settings.inspector.is_presenting;
  // What was typed during the last step stays in the library.
  workspaces_.open_new(lesson.at_step(action.place.step));
}

void LessonController::handle(LessonCommand command) {
  if (command == LessonCommand::AddStep) return add_step();
  if (command == LessonCommand::Start) return go_to(0);
  if (workspace_.lesson_step() == nullptr) return outbox_.follow_with(OpenMenu{Menu::Lessons});
  const std::size_t at = workspace_.settings.inspector.lesson->step;
  switch (command) {
    case LessonCommand::NextStep: return go_on(at);
    case LessonCommand::PreviousStep: return at > 0 ? go_to(at - 1) : void();
    case LessonCommand::Leave: return workspace_.settings.inspector.lesson.reset();
    case LessonCommand::EditText: return edit_text();
    case LessonCommand::TakeText:
      return change_steps([&](std::vector<LessonStep>& steps) {
        take_text(steps[at], dialogs_.field().text());
        return at;
      });
    case LessonCommand::UpdateStep:
      if (!workspace_.has_texts_of(*workspace_.lesson_step())) saving_.keep_copy();
      outbox_.notify(fmt::format("Step {} now opens with this view", at + 1));
      return change_steps([&](std::vector<LessonStep>& steps) {
        LessonStep step = workspace_.as_step();
        step.notice = steps[at].notice;
        step.exercise = steps[at].exercise;
        steps[at] = std::move(step);
        return at;
      });
    case LessonCommand::MoveEarlier:
    case LessonCommand::MoveLater:
      return change_steps([&](std::vector<LessonStep>& steps) {
        const std::size_t to = command == LessonCommand::MoveLater
                                   ? std::min(at + 1, steps.size() - 1)
                                   : std::max<std::size_t>(at, 1) - 1;
        std::swap(steps[at], steps[to]);
        return to;
      });
    case LessonCommand::DeleteStep:
      saving_.keep_copy();
      outbox_.show_banner({fmt::format("Step {} is deleted.", at + 1), false,
                           outbox_.banner().value_or(Banner{}).offer});
      change_steps([&](std::vector<LessonStep>& steps) {
        steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(at));
        return std::max<std::size_t>(at, 1) - 1;
      });
      if (workspace_.lesson)
        workspaces_.replace(workspace_.at_step(workspace_.settings.inspector.lesson->step));
      return;
    case LessonCommand::AddStep:
    case LessonCommand::Start: return;
  }
}

void LessonController::go_to(std::size_t step) {
  if (!workspace_.lesson || step >= workspace_.lesson->steps.size()) return;
  if (!workspace_.has_own_lesson()) return handle(OpenLesson{{workspace_.lesson->name, step}});
  // A teacher's lesson stays one workspace. Text that no step holds is kept as a copy.
  const bool is_held = std::ranges::any_of(workspace_.lesson->steps, [&](const LessonStep& each) {
    return workspace_.has_texts_of(each) && (each.input || !workspace_.lesson->steps[step].input);
  });
  if (!is_held) saving_.keep_copy();
  workspaces_.replace(workspace_.at_step(step));
}

void LessonController::go_on(std::size_t step) {
  if (step + 1 < workspace_.lesson->steps.size()) return go_to(step + 1);
  if (const std::shared_ptr<const Lesson> next = lesson_after(*workspace_.lesson))
    return handle(OpenLesson{{next->name}});
  handle(LessonCommand::Leave);
  outbox_.notify("That was the last step");
}

void LessonController::add_step() {
  const std::size_t count = workspace_.lesson ? workspace_.lesson->steps.size() : 0;
  if (count == Lesson::kMostSteps)
    return outbox_.handle(ShowFailure{fmt::format("A lesson can have at most {} steps.", count)});
  // A built-in lesson that has been left is no part of this work.
  const bool is_in_lesson = workspace_.lesson_step() != nullptr;
  if (!is_in_lesson && !workspace_.has_own_lesson()) workspace_.lesson.reset();
  change_steps([&](std::vector<LessonStep>& steps) {
    const std::size_t at =
        is_in_lesson ? workspace_.settings.inspector.lesson->step + 1 : steps.size();
    steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(at), workspace_.as_step());
    return at;
  });
  edit_text();
}

void LessonController::edit_text() {
  const LessonStep& step = *workspace_.lesson_step();
  dialogs_.handle(
      ask({.title = fmt::format("Step {}", workspace_.settings.inspector.lesson->step + 1),
           .message = "Say what to notice. A line that starts with “Try:” begins the exercise. Put "
                      "code between backticks.",
           .buttons = {cancel_button("Done")},
           .field = Dialog::Field::Text,
           .field_text = step.exercise.empty()
                             ? step.notice
                             : fmt::format("{}\n{} {}", step.notice, kTryMark, step.exercise),
           .on_edit = LessonCommand::TakeText}));
  outbox_.follow_with(MoveCaret{Motion::TextEnd});
}

void LessonController::change_steps(
    const std::function<std::size_t(std::vector<LessonStep>&)>& change) {
  Lesson lesson;
  if (workspace_.lesson) lesson.steps = workspace_.lesson->steps;
  const std::size_t step = change(lesson.steps);
  const bool is_empty = lesson.steps.empty();
  workspace_.lesson = is_empty ? nullptr : std::make_shared<const Lesson>(std::move(lesson));
  workspace_.settings.inspector.lesson =
      is_empty ? std::nullopt : std::optional(LessonPlace{"", step});
  workspace_.is_work = true;
  saving_.save_soon();
}

}  // namespace kumiko::ui
