#include "ui/panels/text/text_view.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "ui/panels/text/column_painter.hpp"
#include "ui/panels/text/find_bar.hpp"
#include "ui/panels/text/text_grid.hpp"
#include "ui/panels/text/text_painter.hpp"
#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/pointer_link.hpp"
#include "ui/panels/widgets/scroll_area.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

/// A drag held past the edge scrolls by its distance from the edge this many times a second.
constexpr float kDragScrollRate = 12;
constexpr double kSecondsBeforeTip = 0.35;

/// One text on the screen.
struct TextPane {
  Pane pane;
  Rect rect;
  TextGrid grid;
};

std::size_t gutter_of(const Frame& frame, Pane pane) {
  if (const auto column = frame.model.pass_pipeline().column_of(pane))
    return column_gutter(frame, *column);
  if (!pane.is_file()) return 0;
  const std::size_t lines = frame.model.document(pane).buffer().line_count();
  return std::max<std::size_t>(2, std::to_string(lines).size()) + 1;
}

TextPane text_pane(Frame& frame, Pane pane, const Rect& rect, const ScrollState& scroll) {
  return {pane, rect,
          TextGrid(frame.model.document(pane).buffer(), frame.view.scrolling.rows[pane].wrapping,
                   pane.is_column() ? frame.listing_font() : frame.code_font(), rect,
                   gutter_of(frame, pane), scroll)};
}

/// Breaks the texts into rows, unless that has been done for these texts and widths.
void wrap(Frame& frame, std::span<const TextPane> texts) {
  const TextGrid& left = texts.front().grid;
  const TextGrid& right = texts.back().grid;
  const std::array<std::uint64_t, 4> wanted{left.buffer().revision(), left.whole_columns(),
                                            right.buffer().revision(), right.whole_columns()};
  const auto rows_of = [&](const TextPane& text) -> WrappedText& {
    return frame.view.scrolling.rows[text.pane];
  };
  if (std::ranges::all_of(texts,
                          [&](const TextPane& text) { return rows_of(text).made_for == wanted; }))
    return;
  for (const TextPane& text : texts)
    rows_of(text) = {wanted, Wrapping(text.grid.buffer(), text.grid.whole_columns())};
  if (texts.size() > 1)
    Wrapping::make_level(rows_of(texts.front()).wrapping, rows_of(texts.back()).wrapping);
}

/// `has_shrunk` says that the view is lower than it was, as when a phone's keyboard has come up.
void reveal_caret(Frame& frame, const TextPane& text, ScrollArea& area, bool has_shrunk) {
  const Document& document = frame.model.document(text.pane);
  const bool has_moved = std::exchange(frame.view.scrolling.of(text.pane).revealed,
                                       document.reveal_count()) != document.reveal_count();
  if (!has_moved && !(has_shrunk && frame.model.focus() == text.pane && frame.view.has_keyboard))
    return;
  const std::size_t row = row_at(text.grid.wrapping().rows(), document.selection().caret);
  const float above = std::min(text.grid.row_height(), text.grid.page().height() / 4);
  area.reveal_y(text.grid.content_y(row) - above, text.grid.content_y(row + 1) + above);
}

std::vector<std::size_t> lines_to_reveal(const Frame& frame, Pane pane) {
  const Inspector& inspector = frame.model.inspector();
  if (const auto column = frame.model.pass_pipeline().column_of(pane))
    return inspector.lines_to_reveal(*column);
  const auto range =
      pane.kind == Pane::Kind::Schema ? inspector.source_to_reveal(pane.index) : std::nullopt;
  if (!range) return {};
  const TextBuffer& buffer = frame.model.document(pane).buffer();
  return {buffer.line_at(range->begin), buffer.line_at(range->end)};
}

/// Scrolls to what is lit. Lines that fit on the page together are all brought into sight.
void reveal_link(const Frame& frame, std::span<const TextPane> texts, ScrollState& scroll,
                 bool has_shrunk) {
  const Inspector& inspector = frame.model.inspector();
  if (std::exchange(scroll.linked, inspector.reveal_count()) == inspector.reveal_count() &&
      !has_shrunk)
    return;
  // The other column of a pair must not move what is under the pointer.
  if (std::ranges::any_of(
          texts, [&](const TextPane& text) { return inspector.reveal_origin() == text.pane; }))
    return;
  std::vector<std::size_t> lines = lines_to_reveal(frame, texts.back().pane);
  if (lines.empty() && texts.size() > 1) lines = lines_to_reveal(frame, texts.front().pane);
  if (lines.empty()) return;
  const TextGrid& grid = texts.back().grid;
  const double height = grid.page().height();
  const double top = grid.line_y(lines.front());
  const double span = grid.line_y(lines.back() + 1) - top;
  const auto is_in_sight = [&](std::size_t line) { return grid.is_wholly_in_sight(line); };
  const bool all_fit = span <= height;
  const bool has_room_below = lines.size() > 1 || top < scroll.y.offset + (height * 0.8);
  if (all_fit ? std::ranges::all_of(lines, is_in_sight) && has_room_below
              : std::ranges::any_of(lines, is_in_sight))
    return;
  const double above = all_fit ? std::min(height / 4, (height - span) / 2) : 2 * grid.row_height();
  scroll.y.offset = std::clamp(top - above, 0.0, std::max(0.0, grid.content_height() - height));
}

/// The start of the character that the pointer is in, rather than the nearest gap between two.
std::size_t character_at_pointer(const TextGrid& grid) {
  const ImVec2 pointer = ImGui::GetMousePos();
  return grid.offset_near({pointer.x - (grid.cell_width() / 2), pointer.y});
}

/// Nothing if the pointer is beside the text. In a column the rest of a line counts too.
std::optional<std::size_t> offset_under_pointer(const Frame& frame, Pane pane,
                                                const TextGrid& grid) {
  const ImVec2 pointer = ImGui::GetMousePos();
  const TextBuffer& buffer = frame.model.document(pane).buffer();
  const std::size_t offset = character_at_pointer(grid);
  const std::size_t line = buffer.line_at(offset);
  const bool is_past_text = offset == buffer.line_range(line).end || pointer.x < grid.page().left ||
                            pointer.x > grid.place_of(offset).left + (2 * grid.cell_width());
  if (pointer.y > grid.line_rect(line).bottom || (is_past_text && !pane.is_column()))
    return std::nullopt;
  return offset;
}

SelectUnit unit_of_click(const TextGrid& grid) {
  const int clicks = ImGui::GetMouseClickedCount(ImGuiMouseButton_Left);
  if (clicks >= 3 || ImGui::GetMousePos().x < grid.gutter().right) return SelectUnit::Line;
  return clicks == 2 ? SelectUnit::Word : SelectUnit::Character;
}

void scroll_towards_pointer(Frame& frame, const Rect& rect, ScrollState& scroll) {
  const ImVec2 pointer = ImGui::GetMousePos();
  const float beyond = pointer.y - std::clamp(pointer.y, rect.top, rect.bottom);
  if (beyond == 0) return;
  scroll.y.offset += beyond * kDragScrollRate * std::min(ImGui::GetIO().DeltaTime, 0.05F);
  frame.animating = true;
}

/// Asks for a tip once the pointer has rested, and drops it when the pointer leaves its name.
void watch_for_rest(Frame& frame, const TextGrid& grid, bool is_over) {
  PanelState& view = frame.view;
  const ImVec2 pointer = ImGui::GetMousePos();
  const ImVec2 before = std::exchange(view.pointer, pointer);
  const bool has_tip = frame.model.tip().has_value();
  view.tip_follows_pointer = view.tip_follows_pointer && has_tip;
  if (view.tip_follows_pointer &&
      !(view.tip_anchor && view.tip_anchor->overlaps(Rect::around(pointer, 1, 1))))
    frame.actions.emplace_back(Hover{});
  if ((pointer.x != before.x || pointer.y != before.y) && !view.tip_follows_pointer)
    view.resting_since = ImGui::GetTime();
  if (!is_over) view.resting_since.reset();
  if (!view.resting_since) return;
  frame.animating = true;
  if (ImGui::GetTime() - *view.resting_since < kSecondsBeforeTip) return;
  view.resting_since.reset();
  view.tip_follows_pointer = true;
  frame.actions.emplace_back(Hover{character_at_pointer(grid)});
}

/// The key of the fold that a click at the pointer would open or close, if there is one.
std::string fold_under_pointer(const Frame& frame, Pane pane, const TextGrid& grid,
                               std::optional<std::size_t> under) {
  if (pane.kind != Pane::Kind::Stage || !under) return "";
  const ColumnLines& lines = frame.model.inspector().text(pane.index).lines;
  const std::size_t number = grid.buffer().line_at(*under);
  if (number >= lines.size()) return "";
  const bool is_on_it = lines[number].kind == ColumnLine::Kind::Fold ||
                        ImGui::GetMousePos().x < grid.page().left + grid.cell_width();
  return is_on_it ? lines[number].fold_key : "";
}

void open_text_menu(Frame& frame, Pane pane, const TextGrid& grid) {
  const std::size_t offset = grid.offset_near(ImGui::GetMousePos());
  const TextRange selected = frame.model.document(pane).selection().range();
  const bool is_in_selection = offset >= selected.begin && offset <= selected.end;
  frame.actions.push_back(is_in_selection ? Action(Focus{pane}) : PointAt{pane, offset});
  frame.actions.emplace_back(
      OpenMenu{Menu::Text, Anchor{ImGui::GetMousePos().x, ImGui::GetMousePos().y}});
}

/// Returns whether a drag is selecting text.
bool select_with_pointer(Frame& frame, Pane pane, const Rect& rect, const TextGrid& grid) {
  const std::optional<std::size_t> column = frame.model.pass_pipeline().column_of(pane);
  const bool is_linked = column || pane.kind == Pane::Kind::Schema;
  const std::optional<std::size_t> under =
      is_linked && ImGui::IsMouseHoveringRect(rect.min(), rect.max())
          ? offset_under_pointer(frame, pane, grid)
          : std::nullopt;
  const std::string tip =
      column && under
          ? line_tip(frame, *column, frame.model.document(pane).buffer().line_at(*under))
          : "";
  const Interaction text =
      interact(frame, (std::string(frame.model.title(pane)) + " text").c_str(), rect, tip);
  if (const std::string fold = fold_under_pointer(frame, pane, grid, under); !fold.empty()) {
    if (text.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (text.clicked) frame.actions.emplace_back(ToggleFold{fold});
    return false;
  }
  if (text.hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right) &&
      pane.kind != Pane::Kind::Field)
    open_text_menu(frame, pane, grid);
  if (text.hovered && !text.held && under) point_at(frame, pane, *under);
  if (pane.kind == Pane::Kind::Schema) watch_for_rest(frame, grid, text.hovered && !text.held);
  if (text.hovered && ImGui::GetMousePos().x >= grid.gutter().right) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  }
  // A finger scrolls, so only a tap places the caret.
  const bool points = pointer_is_finger() ? text.clicked : text.pressed;
  const bool drags = !pointer_is_finger() && text.held && ImGui::IsMousePosValid() &&
                     ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2);
  if (!points && !drags) return false;

  const std::size_t offset = grid.offset_near(ImGui::GetMousePos());
  if (frame.view.command_key_is_down && pane.kind == Pane::Kind::Schema) {
    if (points)
      frame.actions.insert(frame.actions.end(),
                           {PointAt{pane, offset}, TextCommand::GoToDefinition});
    return false;
  }
  if (points && !ImGui::GetIO().KeyShift) {
    frame.actions.emplace_back(PointAt{pane, offset, unit_of_click(grid)});
  } else {
    frame.actions.emplace_back(ExtendTo{pane, offset});
  }
  frame.view.pressed_in_editor = pane.is_editable();
  return drags;
}

void note_lines_in_sight(Frame& frame, const TextPane& text) {
  std::size_t first = text.grid.first_line();
  std::size_t end = text.grid.end_line();
  if (!text.grid.is_wholly_in_sight(first)) ++first;
  if (end > first && !text.grid.is_wholly_in_sight(end - 1)) --end;
  frame.view.lines_in_sight[text.pane] = {first, end};
}

/// Draws one text, or two that share their rows and `scroll`.
void draw_texts(Frame& frame, std::span<const TextPane> texts, ScrollState& scroll) {
  if (std::ranges::any_of(texts, [](const TextPane& text) { return text.grid.page().empty(); }))
    return;
  wrap(frame, texts);
  const Rect whole{texts.front().rect.left, texts.back().rect.top, texts.back().rect.right,
                   texts.back().rect.bottom};
  const bool has_shrunk = whole.height() < std::exchange(scroll.height, whole.height());
  ScrollArea area(frame, scroll, whole, 0, texts.back().grid.content_height());
  for (const TextPane& text : texts) {
    const Room room{text.grid.whole_rows(), text.grid.whole_columns(), true};
    if (frame.model.document(text.pane).room() != room)
      frame.actions.emplace_back(FitPane{text.pane, room});
    reveal_caret(frame, text, area, has_shrunk);
  }
  reveal_link(frame, texts, scroll, has_shrunk);
  area.follow_pointer();
  area.grab_bars();

  bool is_dragging = false;
  for (const TextPane& text : texts) {
    const ScopedId id(text.pane.index);
    const ScopedClip clip(text.rect);
    const std::optional<std::size_t> column = frame.model.pass_pipeline().column_of(text.pane);
    if (column) paint_behind_column(frame, *column, text.grid);
    paint_text(frame, text.pane, text.grid);
    if (column && &text == &texts.back()) paint_overview(frame, *column, text.grid);
    is_dragging = select_with_pointer(frame, text.pane, text.rect, text.grid) || is_dragging;
    note_lines_in_sight(frame, text);
  }
  area.draw_bars();
  if (is_dragging) scroll_towards_pointer(frame, whole, scroll);
}

}  // namespace

void draw_text_view(Frame& frame, Pane pane, Rect rect) {
  draw_find_bar(frame, pane, rect);
  ScrollState& scroll = frame.view.scrolling.of(pane);
  draw_texts(frame, std::array{text_pane(frame, pane, rect, scroll)}, scroll);
}

void draw_aligned_views(Frame& frame, const ColumnPair& pair, Rect before, Rect after) {
  const Pane earlier = Pane::of_stage(pair.before);
  const Pane later = Pane::of_stage(pair.after);
  Rect both{before.left, before.top, after.right, after.bottom};
  for (const Pane pane : {earlier, later}) draw_find_bar(frame, pane, both);
  before.bottom = after.bottom = both.bottom;
  ScrollState& scroll = frame.view.scrolling.of(later);
  draw_texts(
      frame,
      std::array{text_pane(frame, earlier, before, scroll), text_pane(frame, later, after, scroll)},
      scroll);
  rule(before, Edge::Right, frame.palette.border);
}

void draw_field(Frame& frame, Pane pane, const Rect& rect, std::string_view prompt) {
  if (rect.empty()) return;
  const Document& document = frame.model.document(pane);
  const bool is_focused = frame.model.keyboard_pane() == pane && frame.view.has_keyboard;
  fill(rect, frame.palette.paper, kRounding);
  outline(rect, is_focused ? frame.palette.accent : frame.palette.border, kRounding);
  if (document.text().empty())
    label(rect.inset(kPadding, 0), frame.fonts.body, frame.palette.faint, prompt);

  const ScopedClip clip(rect.inset(2, 1));
  ScrollState& scroll = frame.view.scrolling.of(pane);
  const Rect page = Rect::around(rect.centre(), rect.width(), 20 + 2 * TextGrid::kMargin);
  const ScopedCutting scrolls;
  const Wrapping one_row(document.buffer(), SIZE_MAX);
  const TextGrid grid(document.buffer(), one_row, {frame.fonts.code, 17}, page, 0, scroll);
  const auto x_of = [&](std::size_t offset) {
    return grid.content_x(document.buffer().column_at(offset));
  };
  const double caret = x_of(document.selection().caret);
  scroll.y.offset = 0;
  ScrollArea(frame, scroll, page, x_of(document.buffer().size()) + kPadding, 0)
      .reveal_x(caret - kPadding, caret + kPadding);
  paint_text(frame, pane, grid);
  select_with_pointer(frame, pane, rect, grid);
}

}  // namespace kumiko::ui
