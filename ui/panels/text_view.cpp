#include "ui/panels/text_view.hpp"

#include <utility>

#include "ui/panels/paint.hpp"
#include "ui/panels/scroll_area.hpp"
#include "ui/panels/text_grid.hpp"
#include "ui/panels/text_painter.hpp"
#include "ui/panels/widgets.hpp"

namespace kumiko::ui {
namespace {

/// Listings are long and wide, so they are set a little smaller than the editors.
constexpr float kListingSizeDifference = 2;
/// A drag held past the edge scrolls by its distance from the edge this many times a second.
constexpr float kDragScrollRate = 12;

ScrollState& scroll_state(ViewState& view, Pane pane) {
  switch (pane.kind) {
    case Pane::Kind::Schema: return view.schema;
    case Pane::Kind::Input: return view.input;
    case Pane::Kind::Results: return view.results;
    case Pane::Kind::Stage: break;
  }
  if (view.stages.size() <= pane.stage) view.stages.resize(pane.stage + 1);
  return view.stages[pane.stage];
}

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

/// Gives whether a drag is selecting text.
bool select_with_pointer(Frame& frame, Pane pane, const Rect& rect, const TextGrid& grid) {
  const Interaction text = interact(frame, "text", rect);
  if (text.hovered && ImGui::GetMousePos().x >= grid.gutter().right) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  }
  // A finger scrolls, so only a tap places the caret.
  const bool points = pointer_is_finger() ? text.clicked : text.pressed;
  const bool drags = !pointer_is_finger() && text.held && ImGui::IsMousePosValid() &&
                     ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2);
  if (!points && !drags) return false;

  const std::size_t offset = grid.offset_near(ImGui::GetMousePos());
  if (points && !ImGui::GetIO().KeyShift) {
    frame.actions.emplace_back(PointAt{pane, offset, unit_of_click(grid)});
  } else {
    frame.actions.emplace_back(ExtendTo{pane, offset});
  }
  frame.view.pressed_in_editor = pane.is_editable();
  return drags;
}

}  // namespace

void draw_text_view(Frame& frame, Pane pane, const Rect& rect) {
  if (rect.empty()) return;
  const ScopedClip clip(rect);
  const Document& document = frame.model.document(pane);
  ScrollState& scroll = scroll_state(frame.view, pane);
  const float size = frame.model.layout().text_size() -
                     (pane.kind == Pane::Kind::Stage ? kListingSizeDifference : 0);
  const TextGrid grid(document.buffer(), {frame.fonts.code, size}, rect, pane.is_editable(),
                      scroll);
  if (grid.page().empty()) return;
  if (document.room() != Room{grid.whole_lines(), grid.whole_columns()}) {
    frame.actions.emplace_back(FitPane{pane, {grid.whole_lines(), grid.whole_columns()}});
  }

  reveal_caret(frame, document, grid, scroll);
  ScrollArea area(frame, scroll, rect, grid.gutter().width() + grid.content_width(),
                  grid.content_height());
  area.follow_pointer();
  area.grab_bars();
  const bool dragging = select_with_pointer(frame, pane, rect, grid);
  paint_text(frame, pane, grid);
  area.fade_sides(grid.page(), frame.palette.paper);
  area.draw_bars(/*quiet=*/true);
  if (dragging) scroll_towards_pointer(frame, rect, scroll);
}

}  // namespace kumiko::ui
