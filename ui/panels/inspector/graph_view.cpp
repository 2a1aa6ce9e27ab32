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

constexpr float kBetweenNodes = 10;
constexpr float kBetweenLayers = 26;
constexpr float kWidestNode = 170;

Font axes_font(const Frame& frame) { return {frame.fonts.small.face, frame.fonts.small.size - 2}; }

struct Drawing {
  std::vector<Rect> boxes;
  float width = 0;
  float height = 0;
};

/// Layers run downwards, and each is centred.
Drawing lay_out(const Frame& frame, const std::vector<GraphNode>& nodes, float least_width) {
  std::vector<std::vector<std::size_t>> layers;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    layers.resize(std::max(layers.size(), nodes[index].layer + 1));
    layers[nodes[index].layer].push_back(index);
  }
  const float height = (2 * frame.fonts.small.size) + 4;
  Drawing drawing{std::vector<Rect>(nodes.size()), least_width, 4};
  std::vector<float> widths;
  for (std::vector<std::size_t>& layer : layers) {
    std::ranges::sort(layer, {}, [&](std::size_t index) { return nodes[index].place; });
    float left = 0;
    for (const std::size_t index : layer) {
      const float text = std::max(text_width(frame.fonts.small, nodes[index].name),
                                  text_width(axes_font(frame), nodes[index].axes));
      const float width = std::min(text + 17, kWidestNode);
      drawing.boxes[index] = {left, drawing.height, left + width, drawing.height + height};
      left += width + kBetweenNodes;
    }
    widths.push_back(left - kBetweenNodes);
    drawing.width = std::max(drawing.width, widths.back() + (2 * kPadding));
    drawing.height += height + kBetweenLayers;
  }
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const float shift = (drawing.width - widths[nodes[index].layer]) / 2;
    drawing.boxes[index].left += shift;
    drawing.boxes[index].right += shift;
  }
  return drawing;
}

/// An edge that passes other layers bows out, so as not to hide behind their boxes.
void draw_edge(const Rect& from, const Rect& to, std::size_t layers, Colour colour,
               float thickness) {
  const ImVec2 start{from.centre().x, from.bottom};
  const ImVec2 end{std::clamp(start.x, to.left + 10, to.right - 10), to.top};
  const float reach = (end.y - start.y) * 0.45F;
  const float bow =
      std::min(static_cast<float>(layers - 1) * 45, 110.0F) * (end.x < start.x ? -1.0F : 1.0F);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddBezierCubic(start, {start.x + bow, start.y + reach}, {end.x + bow, end.y - reach}, end,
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
  Drawing drawing = lay_out(frame, page.graph, rect.width());
  ScrollArea area(frame, scroll, rect, drawing.width, drawing.height);
  const auto current = std::ranges::find(page.rows, true, &Row::is_current);
  const std::size_t wanted = frame.model.inspector().cursor().value_or(
      current == page.rows.end() ? 0 : current - page.rows.begin());
  if (std::exchange(scroll.revealed, wanted + 1) != wanted + 1) {
    const Rect box = drawing.boxes[wanted];
    area.reveal_x(box.centre().x - (rect.width() / 2), box.centre().x + (rect.width() / 2));
    area.reveal_y(box.top - kBetweenLayers, box.bottom + kBetweenLayers);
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
  area.fade_sides(rect, frame.palette.paper);
  area.draw_bars();
}

}  // namespace kumiko::ui
