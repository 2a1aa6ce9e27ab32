#include "ui/panels/paint.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/widgets.hpp"

namespace kumiko::ui {
namespace {

void draw_answer(Frame& frame, Rect& row, const char* text, Colour colour, Command command) {
  const Rect button = row.cut_right(text_width(frame.fonts.strong, text) + 2 * kPadding);
  row.cut_right(8);
  if (button_area(frame, text, button)) frame.actions.emplace_back(command);
  outline(button, frame.palette.border, kRounding);
  label(button, frame.fonts.strong, colour, text, Align::Centre);
}

}  // namespace

void draw_close_question(Frame& frame, const Rect& screen) {
  if (frame.model.closing() != Closing::Asking) return;
  // A window of its own over the whole screen keeps the pointer from the panes behind.
  ImGui::SetNextWindowPos(screen.min());
  ImGui::SetNextWindowSize({screen.width(), screen.height()});
  ImGui::Begin("close question", nullptr, kBareWindow);
  ImGui::PushClipRect(screen.min(), screen.max(), false);
  fill(screen, IM_COL32(0, 0, 0, 110));

  Rect box = Rect::around(screen.centre(), std::min(420.0F, screen.width() - 2 * kPadding), 164);
  fill(box, frame.palette.raised, 10);
  outline(box, frame.palette.border, 10);
  box = box.inset(20, 18);
  label(box.cut_top(24), frame.fonts.title, frame.palette.text, "Close and lose your edits?");
  box.cut_top(8);
  paragraph(box, frame.fonts.body, frame.palette.muted,
            "Kumiko does not save the schema or the input. Copy what you want to keep first.");
  Rect answers = box.cut_bottom(32);
  draw_answer(frame, answers, "Keep editing", frame.palette.accent, Command::Escape);
  draw_answer(frame, answers, "Discard and close", frame.palette.error, Command::ConfirmClose);
  ImGui::PopClipRect();
  ImGui::End();
}

}  // namespace kumiko::ui
