#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "ui/panels/paint.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/scroll_area.hpp"
#include "ui/panels/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kScrollBarHeight = 12;

void draw_spine(Frame& frame, std::size_t stage, Rect rect) {
  const ScopedId id(stage);
  const driver::Stage& info = driver::stages()[stage];
  fill(rect, frame.palette.chrome);
  if (button_area(frame, "spine", rect, info.summary, 0)) {
    frame.actions.emplace_back(ShowStage{stage});
  }
  draw_icon(Icon::ChevronRight, rect.cut_top(kHeaderHeight).centre(), frame.palette.muted);
  vertical_label(rect, frame.fonts.body, frame.palette.muted, info.title);
}

void draw_column(Frame& frame, std::size_t stage, const Rect& rect) {
  if (frame.model.layout().columns()[stage].folded) {
    draw_spine(frame, stage, rect);
  } else {
    const ScopedId id(stage);
    const Rect edge{rect.right, rect.top, rect.right, rect.bottom};
    if (const std::optional<float> pointer = splitter(frame, "edge", edge)) {
      frame.actions.emplace_back(ResizeStage{stage, *pointer - rect.left});
    }
    draw_stage(frame, stage, rect, true);
  }
  rule(rect, Edge::Right, frame.palette.border);
}

}  // namespace

void draw_stage_columns(Frame& frame, Rect strip) {
  const ScopedId id("stages");
  const ScopedClip clip(strip);
  const Layout& layout = frame.model.layout();
  const std::vector<float> widths =
      layout.column_widths(strip.width(), frame.model.appearance().text_scale());
  std::vector<float> edges(widths.size() + 1, 0.0F);
  std::partial_sum(widths.begin(), widths.end(), edges.begin() + 1);

  ScrollState& scroll = frame.view.scrolling.stage_strip;
  ScrollArea area(frame, scroll, strip, edges.back(), 0);
  if (std::exchange(scroll.revealed, layout.reveal_count()) != layout.reveal_count()) {
    area.reveal_x(edges[layout.current_stage()], edges[layout.current_stage() + 1]);
  }
  if (edges.back() >= strip.width() + 1) {
    const Rect track = strip.cut_bottom(kScrollBarHeight);
    fill(track, frame.palette.chrome);
    rule(track, Edge::Top, frame.palette.border);
  }
  area.grab_bars();

  const float origin = strip.left - static_cast<float>(scroll.x.offset);
  for (std::size_t stage = 0; stage < widths.size(); ++stage) {
    const Rect rect{std::round(origin + edges[stage]), strip.top,
                    std::round(origin + edges[stage + 1]), strip.bottom};
    if (rect.overlaps(strip)) draw_column(frame, stage, rect);
  }
  area.draw_bars();

  // The columns have had the first go at the wheel, so the strip moves too late for this frame.
  const double drawn_at = scroll.x.offset;
  area.follow_pointer();
  frame.animating = frame.animating || scroll.x.offset != drawn_at;
}

}  // namespace kumiko::ui
