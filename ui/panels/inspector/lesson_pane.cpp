#include <fmt/format.h>

#include "ui/model/persistence/lessons.hpp"
#include "ui/panels/inspector/panels.hpp"
#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/prose.hpp"
#include "ui/panels/widgets/scroll_area.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kFooterHeight = 44;
constexpr float kLessonMargin = 14;

/// The text of the step that is open.
struct StepText {
  StepText(const Frame& frame, float width)
      : place(frame.model.settings().inspector.lesson.value_or(LessonPlace{})),
        lesson(*find_lesson(place)),
        notice(lesson.steps[place.step].notice, frame.fonts.reading, frame.fonts.code,
               width - (2 * kLessonMargin)),
        indent(text_width(frame.fonts.strong, "Try") + 10),
        exercise(lesson.steps[place.step].exercise, frame.fonts.reading, frame.fonts.code,
                 width - (2 * kLessonMargin) - indent) {}

  [[nodiscard]] float height() const {
    return notice.height() + exercise.height() + (2 * kLessonMargin);
  }

  LessonPlace place;
  const Lesson& lesson;
  Prose notice;
  float indent;
  Prose exercise;
};

void draw_footer(Frame& frame, const StepText& text, Rect row) {
  const std::size_t steps = text.lesson.steps.size();
  const char* const next = text.place.step + 1 < steps ? "Next" : "Next lesson";
  if (text_button(frame, row.cut_right(button_width(frame, next)), next, true))
    frame.actions.emplace_back(LessonCommand::NextStep);
  row.cut_right(6);
  if (text.place.step > 0 && text_button(frame, row.cut_right(button_width(frame, "Back")), "Back"))
    frame.actions.emplace_back(LessonCommand::PreviousStep);
  label(row, frame.fonts.small, frame.palette.muted,
        fmt::format("Step {} of {}", text.place.step + 1, steps));
}

}  // namespace

bool has_lesson(const Frame& frame) {
  return find_lesson(frame.model.settings().inspector.lesson) != nullptr;
}

float lesson_height(const Frame& frame, float width) {
  return kHeaderHeight + StepText(frame, width).height() + kFooterHeight;
}

void draw_lesson(Frame& frame, Rect rect) {
  const ScopedId id("lesson");
  const StepText text(frame, rect.width());
  fill(rect, with_opacity(frame.palette.accent, 0.045F));
  Rect header = cut_header(frame, rect);
  InspectorSettings view = frame.model.settings().inspector;
  view.lesson.reset();
  if (icon_button(frame, header.cut_right(kButtonSize), Icon::Close, "Leave the lesson"))
    frame.actions.emplace_back(SetInspectorSettings{view});
  if (!view.is_presenting &&
      icon_button(frame, header.cut_right(kButtonSize), Icon::Present, "Present"))
    frame.actions.emplace_back(InspectorCommand::TogglePresenting);
  label(header, frame.fonts.strong, frame.palette.text, text.lesson.title);
  draw_footer(frame, text, rect.cut_bottom(kFooterHeight).inset(kLessonMargin, 7));
  if (rect.empty()) return;

  const ScopedClip clip(rect);
  ScrollState& scroll = frame.view.scrolling.lesson;
  ScrollArea area(frame, scroll, rect, 0, text.height() - 1);
  area.follow_pointer();
  area.grab_bars();
  ImVec2 corner{rect.left + kLessonMargin,
                rect.top + kLessonMargin - snap(static_cast<float>(scroll.y.offset))};
  text.notice.draw(corner, frame.palette.text);
  corner.y += text.notice.height() + 10;
  label({corner.x, corner.y, corner.x + text.indent, corner.y + frame.fonts.reading.size + 3},
        frame.fonts.strong, frame.palette.accent, "Try");
  text.exercise.draw({corner.x + text.indent, corner.y}, frame.palette.text);
  area.draw_bars();
}

}  // namespace kumiko::ui
