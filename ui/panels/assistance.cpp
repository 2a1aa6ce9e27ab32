// What floats beside the caret or the pointer in a schema: suggestions and tips.

#include "ui/panels/panels.hpp"
#include "ui/panels/widgets/overlay.hpp"
#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/prose.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr std::size_t kSuggestionsShown = 8;
constexpr float kWidest = 440;

}  // namespace

void draw_completion(Frame& frame, const Rect& /*screen*/) {
  const std::optional<Completion>& list = frame.model.completion();
  if (!list || !frame.view.has_keyboard) return;
  const Font font = frame.code_font();
  const float row_height = font.size + 9;
  const std::size_t count = std::min(list->suggestions.size(), kSuggestionsShown);
  const std::size_t first = std::max(list->chosen + 1, count) - count;
  float names = 0;
  float details = 0;
  for (const Suggestion& each : std::span(list->suggestions).subspan(first, count)) {
    names = std::max(names, text_width(font, each.label));
    details = std::max(details, text_width(frame.fonts.small, each.detail));
  }
  const std::size_t caret = frame.model.document(frame.model.focus()).selection().caret;
  Rect anchor = frame.view.caret.inset(0, -3);
  anchor.left -= text_width(font, std::string(caret - list->word.begin, '0')) + kPadding;
  const Rect card = place_near(anchor, std::min(names + details + 80, kWidest),
                               static_cast<float>(count) * row_height + 8);
  const Overlay overlay(frame, "completion", card, true);
  paint_card(frame, card);
  const ScopedClip clip(card);
  Rect rows = card.inset(4, 4);
  for (std::size_t index = first; index < first + count; ++index) {
    const Suggestion& suggestion = list->suggestions[index];
    const ScopedId id(index);
    Rect row = rows.cut_top(row_height);
    if (index == list->chosen) fill(row, with_opacity(frame.palette.accent, 0.14F), kRounding);
    if (button_area(frame, suggestion.label.c_str(), row)) {
      frame.actions.emplace_back(AcceptSuggestion{index});
      frame.view.pressed_in_editor = true;
    }
    row = row.inset(8, 0);
    label(row.cut_right(28), frame.fonts.small, frame.palette.accent,
          index == list->chosen ? "Tab" : "", Align::Right);
    label(row.cut_left(names + 16), font, frame.palette.text, suggestion.label);
    label(row, frame.fonts.small, frame.palette.muted, suggestion.detail);
  }
}

void draw_tip(Frame& frame, const Rect& screen) {
  const std::optional<Tip>& tip = frame.model.tip();
  if (!tip || !frame.view.tip_anchor) return;
  const Font code{frame.fonts.code, 17};
  const float widest = std::min(kWidest, screen.width() - kPadding) - 2 * kPadding;
  struct Line {
    Prose prose;
    Colour colour;
  };
  std::vector<Line> lines;
  float width = 0;
  float height = 0;
  const auto add = [&](const std::string& text, Font font, Colour colour) {
    if (text.empty()) return;
    // A value may hold backticks of its own, so code is never split at them.
    const Prose& prose =
        lines
            .emplace_back(
                Line{{text, font, font.face == code.face ? nullptr : code.face, widest}, colour})
            .prose;
    width = std::max(width, prose.width());
    height += prose.height() + 3;
  };
  add(tip->title, code, frame.palette.accent);
  for (const std::string& line : tip->lines) add(line, frame.fonts.body, frame.palette.text);
  add(tip->value, code, frame.palette.of(Style::Number));

  const Rect card =
      place_near(frame.view.tip_anchor->inset(0, -4), width + 2 * kPadding, height + 14);
  const Overlay overlay(frame, "tip", card, false);
  paint_card(frame, card);
  Rect rest = card.inset(kPadding, 8);
  for (const Line& line : lines)
    line.prose.draw(rest.cut_top(line.prose.height() + 3).min(), line.colour);
}

}  // namespace kumiko::ui
