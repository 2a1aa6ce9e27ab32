#include <algorithm>
#include <utility>
#include <vector>

#include "ui/panels/inspector/panels.hpp"
#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/scroll_area.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

using inspect::GraphNode;

constexpr float kBetweenNodes = 8;
constexpr float kBetweenLayers = 34;

Font axes_font(const Frame& frame) { return {frame.fonts.small.face, frame.fonts.small.size - 2}; }

struct Drawing {
  std::vector<Rect> boxes;
  float width = 0;
  float height = 0;
};

/// Layers run from left to right, and each is centred.
Drawing lay_out(const Frame& frame, const std::vector<GraphNode>& nodes, float least_height) {
  std::vector<std::vector<std::size_t>> layers;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    layers.resize(std::max(layers.size(), nodes[index].layer + 1));
    layers[nodes[index].layer].push_back(index);
  }
  const float height = (2 * frame.fonts.small.size) + 4;
  const auto height_of = [&](const std::vector<std::size_t>& layer) {
    return (static_cast<float>(layer.size()) * (height + kBetweenNodes)) - kBetweenNodes;
  };
  Drawing drawing{std::vector<Rect>(nodes.size()), kPadding, least_height};
  for (const std::vector<std::size_t>& layer : layers)
    drawing.height = std::max(drawing.height, height_of(layer) + (2 * kBetweenNodes));
  for (const std::vector<std::size_t>& layer : layers) {
    float width = 0;
    for (const std::size_t index : layer)
      width = std::max({width, text_width(frame.fonts.small, nodes[index].name),
                        text_width(axes_font(frame), nodes[index].axes)});
    width += 24;
    for (const std::size_t index : layer) {
      const float top = std::round((drawing.height - height_of(layer)) / 2) +
                        (static_cast<float>(nodes[index].place) * (height + kBetweenNodes));
      drawing.boxes[index] = {drawing.width, top, drawing.width + width, top + height};
    }
    drawing.width += width + kBetweenLayers;
  }
  drawing.width += kPadding - kBetweenLayers;
  return drawing;
}

/// An edge that passes other layers bows out, so as not to hide behind their boxes.
void draw_edge(const Rect& from, const Rect& to, std::size_t layers, Colour colour,
               float thickness) {
  const ImVec2 start{from.right, from.centre().y};
  const ImVec2 end{to.left, std::clamp(start.y, to.top + 10, to.bottom - 10)};
  const float reach = (end.x - start.x) * 0.4F;
  const float bow =
      std::min(static_cast<float>(layers - 1) * 36, 60.0F) * (end.y > start.y ? -1.0F : 1.0F);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddBezierCubic(start, {start.x + reach, start.y + bow}, {end.x - reach, end.y + bow}, end,
                        colour, thickness);
  canvas.AddCircleFilled(end, 2.5F, colour);
}

void draw_node(Frame& frame, const Page& page, std::size_t index, Rect box) {
  const Palette& palette = frame.palette;
  const GraphNode& node = page.graph[index];
  const bool is_input = node.kind == GraphNode::Kind::Input;
  const float rounding = is_input ? box.height() / 2 : kRounding;
  fill(box, is_input ? palette.chrome : palette.paper, rounding);
  if (node.kind == GraphNode::Kind::Output)
    fill(box, with_opacity(palette.success, 0.1F), rounding);
  if (page.rows[index].is_current) fill(box, with_opacity(palette.accent, 0.16F), rounding);
  follow_row(frame, page.rows[index], index, box, rounding);
  outline(box, page.rows[index].is_current ? palette.accent : palette.faint, rounding);
  box = box.inset(6, 2);
  label(box.cut_top(box.height() * 0.55F), frame.fonts.small, palette.text, node.name,
        Align::Centre);
  label(box, axes_font(frame), palette.muted, node.axes, Align::Centre);
}

}  // namespace

void draw_graph(Frame& frame, const Page& page, ScrollState& scroll, const Rect& rect) {
  Drawing drawing = lay_out(frame, page.graph, rect.height());
  const ScopedCutting scrolls(drawing.width > rect.width());
  ScrollArea area(frame, scroll, rect, drawing.width, drawing.height);
  const auto current = std::ranges::find(page.rows, true, &Row::is_current);
  const std::size_t wanted = frame.model.inspector().cursor().value_or(
      current == page.rows.end() ? 0 : current - page.rows.begin());
  if (std::exchange(scroll.revealed, wanted + 1) != wanted + 1) {
    const Rect box = drawing.boxes[wanted];
    area.reveal_x(box.centre().x - (rect.width() / 2), box.centre().x + (rect.width() / 2));
    area.reveal_y(box.centre().y - (rect.height() / 2), box.centre().y + (rect.height() / 2));
  }
  area.follow_pointer();
  area.grab_bars();
  const float x = rect.left - snap(static_cast<float>(scroll.x.offset));
  const float y = rect.top - snap(static_cast<float>(scroll.y.offset));
  for (Rect& box : drawing.boxes) box = {box.left + x, box.top + y, box.right + x, box.bottom + y};

  for (const bool lit : {false, true})
    for (std::size_t index = 0; index < page.graph.size(); ++index)
      for (const std::size_t used : page.graph[index].uses)
        if (lit == (page.rows[index].is_current || page.rows[used].is_current))
          draw_edge(drawing.boxes[used], drawing.boxes[index],
                    page.graph[index].layer - page.graph[used].layer,
                    lit ? frame.palette.accent : with_opacity(frame.palette.faint, 0.7F),
                    lit ? 1.8F : 1);
  for (std::size_t index = 0; index < page.graph.size(); ++index)
    if (drawing.boxes[index].overlaps(rect)) draw_node(frame, page, index, drawing.boxes[index]);
  frame.view.lines_in_sight[kInspectorPane] = {0, page.graph.size()};
  area.fade_sides(rect, frame.palette.paper);
  area.draw_bars();
}

}  // namespace kumiko::ui
