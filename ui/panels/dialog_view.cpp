// Menus and questions: a card with a title, a field, a list and buttons, each where there is one.

#include <utility>

#include "ui/panels/panels.hpp"
#include "ui/panels/text/text_view.hpp"
#include "ui/panels/widgets/overlay.hpp"
#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/prose.hpp"
#include "ui/panels/widgets/scroll_area.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kMargin = 18;
constexpr float kListMargin = 6;
constexpr float kTitleHeight = 34;
constexpr float kFieldHeight = 42;
constexpr float kTextHeight = 190;
constexpr float kButtonsHeight = 50;
constexpr float kQuestionWidth = 480;

float height_of(const Dialog& dialog, const Choice& choice) {
  if (choice.actions.empty()) return 26;
  if (dialog.has_tall_rows) return 40;
  return pointer_is_finger() ? 40 : 30;
}

float menu_width(const Frame& frame, const Dialog& dialog) {
  float widest = 0;
  for (const Choice& choice : dialog.choices) {
    const float name = text_width(frame.fonts.body, choice.label);
    const float detail = text_width(frame.fonts.small, choice.detail);
    widest = std::max(widest, dialog.has_tall_rows ? std::max(name, detail) : name + detail + 24);
  }
  return std::min(widest + 64, kQuestionWidth);
}

void draw_choice(Frame& frame, const OpenDialog& dialog, std::size_t index, Rect row) {
  const Choice& choice = dialog.item(index);
  const ScopedId id(index);
  if (choice.actions.empty()) {
    row.cut_top(6);
    return label(row.inset(kPadding, 0), frame.fonts.small, frame.palette.muted, choice.label);
  }
  const Rect whole = row;
  if (dialog.highlighted() == index)
    fill(row, with_opacity(frame.palette.accent, 0.14F), kRounding);
  if (choice.removal && icon_button(frame, row.cut_right(kButtonSize), Icon::Close, "Delete"))
    frame.actions.emplace_back(Choose{index, true});
  if (button_area(frame, choice.label.c_str(), whole)) frame.actions.emplace_back(Choose{index});
  row = row.inset(kPadding, 0);
  if (choice.is_checked) draw_icon(Icon::Check, row.cut_right(14).centre(), frame.palette.accent);
  if (choice.is_checked) row.cut_right(8);
  if (dialog.contents().has_tall_rows) {
    row = row.inset(0, 3);
    label(row.cut_top(row.height() / 2), frame.fonts.strong, frame.palette.text, choice.label);
    return label(row, frame.fonts.small, frame.palette.muted, choice.detail);
  }
  const float detail = std::min(
      text_width(frame.fonts.small, choice.detail),
      std::max(row.width() / 2, row.width() - text_width(frame.fonts.body, choice.label) - 8));
  label(row.cut_right(detail), frame.fonts.small, frame.palette.muted, choice.detail);
  label(row, frame.fonts.body, frame.palette.text, choice.label);
}

void draw_choices(Frame& frame, const OpenDialog& dialog, const Rect& list, float height) {
  ScrollState& scroll = frame.view.scrolling.dialog;
  if (std::exchange(frame.view.shown_dialog, &dialog.contents()) != &dialog.contents()) scroll = {};
  const ScopedClip clip(list);
  ScrollArea area(frame, scroll, list, 0, height);
  const std::size_t highlight = dialog.highlighted() ? *dialog.highlighted() + 1 : 0;
  const bool has_moved = std::exchange(scroll.revealed, highlight) != highlight;
  std::vector<float> tops{0};
  tops.reserve(dialog.choice_count() + 1);
  for (std::size_t index = 0; index < dialog.choice_count(); ++index)
    tops.push_back(tops.back() + height_of(dialog.contents(), dialog.item(index)));
  if (has_moved && highlight > 0 && highlight < tops.size())
    area.reveal_y(tops[highlight - 1] - 28, tops[highlight]);
  area.follow_pointer();
  area.grab_bars();
  const float origin = list.top - static_cast<float>(scroll.y.offset);
  for (std::size_t index = 0; index < dialog.choice_count(); ++index) {
    const Rect row{list.left, origin + tops[index], list.right, origin + tops[index + 1]};
    if (row.overlaps(list)) draw_choice(frame, dialog, index, row);
  }
  area.draw_bars();
}

void draw_buttons(Frame& frame, const OpenDialog& dialog, Rect row) {
  for (std::size_t index = dialog.choice_count(); index < dialog.item_count(); ++index) {
    const std::string& text = dialog.item(index).label;
    const Rect button = row.cut_right(button_width(frame, text));
    row.cut_right(8);
    if (text_button(frame, button, text, dialog.highlighted() == index))
      frame.actions.emplace_back(Choose{index});
  }
}

}  // namespace

void draw_dialog(Frame& frame, const Rect& screen) {
  if (!frame.model.dialog()) {
    frame.view.shown_dialog = nullptr;
    return;
  }
  const OpenDialog& open = *frame.model.dialog();
  const Dialog& dialog = open.contents();
  const Overlay overlay(frame, "dialog", screen, true);
  const bool has_field = dialog.field != Dialog::Field::None;
  const bool has_title = !dialog.anchor;

  const float width =
      std::min(has_title ? kQuestionWidth : menu_width(frame, dialog), screen.width() - kPadding);
  const bool has_no_match = dialog.field == Dialog::Field::Filter && open.choice_count() == 0;
  const Prose message(dialog.message, frame.fonts.body, frame.fonts.code, width - 2 * kMargin);
  const float message_height = dialog.message.empty() ? 0 : message.height() + 10;
  const bool has_lines = dialog.field == Dialog::Field::Text;
  const float field_height = has_lines   ? std::min(kTextHeight, screen.height() / 3)
                             : has_field ? kFieldHeight
                                         : 0;
  float list_height = has_no_match ? kTitleHeight : 0;
  for (std::size_t index = 0; index < open.choice_count(); ++index)
    list_height += height_of(dialog, open.item(index));
  const float height = 2 * kListMargin + (has_title ? kTitleHeight + 8 : 0) + message_height +
                       field_height + list_height + (dialog.buttons.empty() ? 0 : kButtonsHeight);
  // A question hangs from a fixed line, so that filtering its list does not move its field.
  const ImVec2 corner = dialog.anchor ? ImVec2(dialog.anchor->x, dialog.anchor->y)
                                      : ImVec2((screen.width() - width) / 2,
                                               screen.height() / (has_lines ? 4.0F : 7.0F));
  const Rect card = place_near(Rect::around(corner, 0, 0), width,
                               has_title ? std::min(height, screen.height() * 0.72F) : height);
  // Text takes effect as it is typed, so what is behind it stays bright.
  if (has_title && !has_lines) fill(screen, IM_COL32(0, 0, 0, 90));
  paint_card(frame, card);

  Rect rest = card.inset(0, kListMargin);
  if (has_title) {
    rest.cut_top(8);
    label(rest.cut_top(kTitleHeight).inset(kMargin, 0), frame.fonts.title, frame.palette.text,
          dialog.title);
  }
  message.draw(rest.cut_top(message_height).inset(kMargin, 0).min(), frame.palette.muted);
  const Rect field = rest.cut_top(field_height).inset(kMargin, 5);
  if (has_lines) {
    fill(field, frame.palette.paper, kRounding);
    outline(field, frame.palette.accent, kRounding);
    draw_text_view(frame, kDialogField, field.inset(2, 2));
  } else if (has_field) {
    draw_field(frame, kDialogField, field, "");
  }
  if (!dialog.buttons.empty())
    draw_buttons(frame, open, rest.cut_bottom(kButtonsHeight).inset(kMargin, 9));
  if (has_no_match)
    label(rest.inset(kMargin, 0), frame.fonts.body, frame.palette.muted, "Nothing matches");
  if (!rest.empty()) draw_choices(frame, open, rest.inset(kListMargin, 0), list_height);

  interact(frame, "card", card);
  if (interact(frame, "outside the dialog", screen).clicked)
    frame.actions.emplace_back(TextCommand::Escape);
}

}  // namespace kumiko::ui
