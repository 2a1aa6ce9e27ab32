#include "ui/panels/text/text_view.hpp"

#include <algorithm>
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

/// Listings are long and wide, so they are set a little smaller than the editors.
constexpr float kListingSizeDifference = 2;
/// A drag held past the edge scrolls by its distance from the edge this many times a second.
constexpr float kDragScrollRate = 12;
constexpr double kSecondsBeforeTip = 0.35;

void reveal_caret(Frame& frame, const Document& document, const TextGrid& grid,
                  ScrollState& scroll) {
  if (std::exchange(scroll.revealed, document.reveal_count()) == document.reveal_count()) return;
  const std::size_t line = document.buffer().line_at(document.selection().caret);
  const std::size_t column = document.buffer().column_at(document.selection().caret);
  const float beside = 4 * grid.cell_width();
  const float above = std::min(grid.line_height(), grid.page().height() / 4);
  ScrollArea area(frame, scroll, grid.page(), grid.content_x(column) + grid.page().width(),
                  grid.content_height());
  area.reveal_x(grid.content_x(column) - beside, grid.content_x(column) + beside);
  area.reveal_y(grid.content_y(line) - above, grid.content_y(line + 1) + above);
}

/// Scrolls to what is lit, unless some of it is in sight already.
void reveal_link(const Frame& frame, Pane pane, const TextGrid& grid, ScrollState& scroll) {
  const Inspector& inspector = frame.model.inspector();
  if (std::exchange(scroll.linked, inspector.reveal_count()) == inspector.reveal_count()) return;
  std::vector<std::size_t> lines;
  if (const auto column = frame.model.pass_pipeline().column_of(pane))
    lines = inspector.lines_to_reveal(*column);
  if (pane.kind == Pane::Kind::Schema)
    if (const auto range = inspector.source_to_reveal(pane.index))
      lines = {frame.model.document(pane).buffer().line_at(range->begin)};
  const double height = grid.page().height();
  const auto is_in_sight = [&](std::size_t line) {
    return grid.content_y(line) >= scroll.y.offset &&
           grid.content_y(line + 1) <= scroll.y.offset + height;
  };
  if (lines.empty() || std::ranges::any_of(lines, is_in_sight)) return;
  scroll.y.offset = std::clamp(grid.content_y(lines.front()) - (height / 3), 0.0,
                               std::max(0.0, grid.content_height() - height));
}

std::size_t gutter_of(const Frame& frame, Pane pane) {
  if (const auto column = frame.model.pass_pipeline().column_of(pane))
    return column_gutter(frame, *column);
  const std::size_t lines = frame.model.document(pane).buffer().line_count();
  return std::max<std::size_t>(2, std::to_string(lines).size()) + 2;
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
  const bool is_past_text = offset == buffer.line_range(line).end || pointer.x < grid.page().left;
  if (pointer.y > grid.cells(line, 0, 0).bottom || (is_past_text && !pane.is_column()))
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
  const ImVec2 beyond{pointer.x - std::clamp(pointer.x, rect.left, rect.right),
                      pointer.y - std::clamp(pointer.y, rect.top, rect.bottom)};
  if (beyond.x == 0 && beyond.y == 0) return;
  const float step = kDragScrollRate * std::min(ImGui::GetIO().DeltaTime, 0.05F);
  scroll.x.offset += beyond.x * step;
  scroll.y.offset += beyond.y * step;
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

}  // namespace

void draw_text_view(Frame& frame, Pane pane, Rect rect) {
  draw_find_bar(frame, pane, rect);
  if (rect.empty()) return;
  const ScopedClip clip(rect);
  const Document& document = frame.model.document(pane);
  ScrollState& scroll = frame.view.scrolling.of(pane);
  const Font font = frame.code_font(pane.is_column() ? -kListingSizeDifference : 0);
  const TextGrid grid(document.buffer(), font, rect, gutter_of(frame, pane), scroll);
  if (grid.page().empty()) return;
  if (document.room() != Room{grid.whole_lines(), grid.whole_columns()}) {
    frame.actions.emplace_back(FitPane{pane, {grid.whole_lines(), grid.whole_columns()}});
  }

  reveal_caret(frame, document, grid, scroll);
  reveal_link(frame, pane, grid, scroll);
  ScrollArea area(frame, scroll, rect, grid.gutter().width() + grid.content_width(),
                  grid.content_height());
  area.follow_pointer();
  area.grab_bars();
  const std::optional<std::size_t> column = frame.model.pass_pipeline().column_of(pane);
  if (column) paint_behind_column(frame, *column, grid);
  paint_text(frame, pane, grid);
  const bool dragging = select_with_pointer(frame, pane, rect, grid);
  area.fade_sides(grid.page(), frame.palette.paper);
  if (column) paint_over_column(frame, *column, grid);
  area.draw_bars(/*quiet=*/true);
  if (dragging) scroll_towards_pointer(frame, rect, scroll);
}

void draw_field(Frame& frame, Pane pane, const Rect& rect, std::string_view prompt) {
  if (rect.empty()) return;
  const Document& document = frame.model.document(pane);
  const bool is_focused = frame.model.keyboard_pane() == pane && frame.view.has_keyboard;
  fill(rect, frame.palette.paper, kRounding);
  outline(rect, is_focused ? frame.palette.accent : frame.palette.border, kRounding);
  if (document.text().empty())
    label(rect.inset(kPadding + 3, 0), frame.fonts.body, frame.palette.faint, prompt);

  const ScopedClip clip(rect.inset(2, 1));
  ScrollState& scroll = frame.view.scrolling.of(pane);
  const Rect page = Rect::around(rect.centre(), rect.width(), 20 + 2 * TextGrid::kMargin);
  const TextGrid grid(document.buffer(), {frame.fonts.code, 17}, page, 0, scroll);
  const double caret = grid.content_x(document.buffer().column_at(document.selection().caret));
  ScrollArea(frame, scroll, page, grid.content_width(), 0)
      .reveal_x(caret - kPadding, caret + kPadding);
  paint_text(frame, pane, grid);
  select_with_pointer(frame, pane, rect, grid);
}

}  // namespace kumiko::ui
