#include <fmt/format.h>

#include <string>

#include "ui/panels/paint.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kGap = 18;

std::string duration_text(Milliseconds duration) {
  const double ms = duration.count();
  // A browser's clock ticks in tenths of a millisecond.
  if (ms < 0.1) return "under 0.1 ms";
  return ms < 1000 ? fmt::format("{:.1f} ms", ms) : fmt::format("{:.2f} s", ms / 1000);
}

void draw_state(Frame& frame, Rect& line) {
  const Session& session = frame.model.session();
  const bool failed = !session.is_busy() && !session.results_are_current();
  const Colour good = session.is_busy() ? frame.palette.warning : frame.palette.success;
  fill(Rect::around(line.cut_left(8).centre(), 8, 8), failed ? frame.palette.error : good, 4);
  line.cut_left(7);
  flow_label(line, frame.fonts.small, frame.palette.text, session.summary(), kGap);
}

/// Draws the text only if all of it fits.
void draw_detail(Frame& frame, Rect& line, const std::string& text) {
  if (text_width(frame.fonts.small, text) > line.width()) return;
  flow_label(line, frame.fonts.small, frame.palette.muted, text, kGap);
}

std::string caret_text(const Document& document) {
  const std::size_t caret = document.selection().caret;
  return fmt::format("Line {}, column {}", document.buffer().line_at(caret) + 1,
                     document.buffer().column_at(caret) + 1);
}

}  // namespace

void draw_status_line(Frame& frame, Rect line) {
  fill(line, frame.palette.chrome);
  rule(line, Edge::Top, frame.palette.border);
  line = line.inset(kPadding, 0);
  draw_state(frame, line);

  const Font font = frame.fonts.small;
  const std::string& notice = frame.model.notice();
  if (!notice.empty()) {
    label(line.cut_right(text_width(font, notice)), font, frame.palette.accent, notice);
  }
  const Session& session = frame.model.session();
  draw_detail(frame, line, "compiled in " + duration_text(session.compile_time()));
  if (session.results_are_current()) {
    draw_detail(frame, line, "evaluated in " + duration_text(session.evaluate_time()));
  }
  if (notice.empty() && frame.model.focus().is_editable()) {
    const std::string caret = caret_text(frame.model.document(frame.model.focus()));
    if (text_width(font, caret) <= line.width()) {
      label(line, font, frame.palette.muted, caret, Align::Right);
    }
  }
}

}  // namespace kumiko::ui
