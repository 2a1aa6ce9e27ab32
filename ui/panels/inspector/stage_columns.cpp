#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "ui/model/results/value_display.hpp"
#include "ui/panels/inspector/panels.hpp"
#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/scroll_area.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kScrollBarHeight = 12;
constexpr float kSpineWidth = 28;
constexpr float kPresentableWidth = 520;

/// One open column, or a run of folded ones that share a spine.
struct Slot {
  std::size_t first;
  std::size_t end;
  bool is_open;
  float left;
  float right;
};

std::vector<Slot> lay_out(const Frame& frame, float available) {
  const Layout& layout = frame.model.layout();
  const bool has_spines = !frame.model.settings().inspector.is_presenting;
  std::vector<bool> shown(layout.columns().size());
  std::vector<Slot> slots;
  for (std::size_t column = 0; column < shown.size(); ++column)
    shown[column] = frame.model.inspector().is_shown(column, layout);
  // From the back of a room, one whole column is better than parts of several.
  if (!has_spines && shown[layout.current_stage()] &&
      static_cast<float>(std::ranges::count(shown, true)) * kPresentableWidth > available) {
    shown.assign(shown.size(), false);
    shown[layout.current_stage()] = true;
  }
  for (std::size_t column = 0; column < shown.size(); ++column) {
    if (!shown[column] && !has_spines) continue;
    if (shown[column] || slots.empty() || slots.back().is_open) {
      slots.push_back({column, column, shown[column], 0, 0});
      if (!shown[column]) available -= kSpineWidth;
    }
    slots.back().end = column + 1;
  }
  const std::vector<float> widths =
      layout.column_widths(shown, available, frame.model.appearance().text_scale());
  float left = 0;
  for (Slot& slot : slots) {
    slot.left = left;
    slot.right = left += slot.is_open ? widths[slot.first] : kSpineWidth;
  }
  return slots;
}

void draw_spine(Frame& frame, const Slot& slot, Rect rect) {
  std::optional<std::size_t> first_busy;
  std::size_t idle = 0;
  std::string titles;
  for (std::size_t column = slot.first; column < slot.end; ++column) {
    if (frame.model.inspector().is_idle(column)) {
      ++idle;
      continue;
    }
    first_busy = first_busy.value_or(column);
    titles += (titles.empty() ? "" : "  ·  ") + frame.model.pass_pipeline()[column].title;
  }
  if (idle > 0) titles += (titles.empty() ? "" : "  ·  ") + grouped(idle) + " idle";
  const std::size_t opens = first_busy.value_or(slot.first);
  fill(rect, frame.palette.chrome);
  if (button_area(frame, "spine", rect, "Open " + frame.model.pass_pipeline()[opens].title, 0))
    frame.actions.emplace_back(ShowStage{opens});
  draw_icon(Icon::ChevronRight, rect.cut_top(kHeaderHeight).centre(), frame.palette.muted);
  const ScopedClip clip(rect);
  vertical_label(rect, frame.fonts.small, frame.palette.muted, titles);
}

void draw_slot(Frame& frame, const Slot& slot, const Rect& rect) {
  const ScopedId id(slot.first);
  if (slot.is_open) {
    const Rect edge{rect.right, rect.top, rect.right, rect.bottom};
    if (const std::optional<float> pointer = splitter(frame, "edge", edge))
      frame.actions.emplace_back(ResizeStage{slot.first, *pointer - rect.left});
    draw_stage(frame, slot.first, rect, true);
  } else {
    draw_spine(frame, slot, rect);
  }
  rule(rect, Edge::Right, frame.palette.border);
}

}  // namespace

void draw_stage_columns(Frame& frame, Rect strip) {
  const ScopedId id("stages");
  const ScopedClip clip(strip);
  const Layout& layout = frame.model.layout();
  const std::vector<Slot> slots = lay_out(frame, strip.width());
  if (std::ranges::none_of(slots, &Slot::is_open))
    placeholder(frame, strip, "Choose a stage in the bar above");
  if (slots.empty()) return;

  ScrollState& scroll = frame.view.scrolling.stage_strip;
  ScrollArea area(frame, scroll, strip, slots.back().right, 0);
  if (std::exchange(scroll.revealed, layout.reveal_count()) != layout.reveal_count()) {
    for (const Slot& slot : slots)
      if (slot.first == layout.current_stage()) area.reveal_x(slot.left, slot.right);
  }
  if (slots.back().right >= strip.width() + 1) {
    const Rect track = strip.cut_bottom(kScrollBarHeight);
    fill(track, frame.palette.chrome);
    rule(track, Edge::Top, frame.palette.border);
  }
  area.grab_bars();
  const float origin = strip.left - static_cast<float>(scroll.x.offset);
  for (const Slot& slot : slots) {
    const Rect rect{std::round(origin + slot.left), strip.top, std::round(origin + slot.right),
                    strip.bottom};
    if (rect.overlaps(strip)) draw_slot(frame, slot, rect);
  }
  area.draw_bars();

  // The columns have had the first go at the wheel, so the strip moves too late for this frame.
  const double drawn_at = scroll.x.offset;
  area.follow_pointer();
  frame.animating = frame.animating || scroll.x.offset != drawn_at;
}

}  // namespace kumiko::ui
