#include "ui/panels/results/panels.hpp"
#include "ui/panels/widgets/row_list.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {

void draw_tree(Frame& frame, Rect rect) {
  constexpr float kIndent = 16;
  const std::vector<TreeRow>& rows = frame.model.session().results().tree();
  const Font font = frame.code_font(-1);
  rect.cut_top(6);
  const RowList list(frame, frame.view.scrolling.tree, rect, rows.size());
  ScrollArea area(frame, frame.view.scrolling.tree, rect, 0, list.content_height());
  area.follow_pointer();
  area.grab_bars();
  for (std::size_t index = list.first(); index < list.end(); ++index) {
    const TreeRow& node = rows[index];
    Rect row = list.row(index);
    if ((node.can_open || node.cell) && button_area(frame, node.path.c_str(), row, {}, 0)) {
      if (node.can_open) frame.actions.emplace_back(ToggleTreeRow{node.path});
      if (node.cell) frame.actions.emplace_back(Select{*node.cell});
    }
    if (node.cell && frame.model.workspace().subject == Subject(*node.cell))
      fill(row, with_opacity(frame.palette.accent, 0.14F));
    row.cut_left(4 + kIndent * static_cast<float>(node.depth));
    row.cut_right(kPadding);
    const ImVec2 arrow = row.cut_left(20).centre();
    if (node.can_open)
      draw_icon(node.is_open ? Icon::ChevronDown : Icon::ChevronRight, arrow, frame.palette.muted);
    flow_label(row, font, node.depth == 0 ? frame.palette.text : frame.palette.muted, node.label,
               12);
    label(row, font, frame.palette.of(node.style), node.text);
  }
  area.draw_bars();
}

}  // namespace kumiko::ui
