#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/panels/inspector/panels.hpp"
#include "ui/panels/text/text_grid.hpp"
#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/scroll_area.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kScrollBarHeight = 12;
/// In characters, with the gutter and the margins. Most lines of the reading form fit in the first,
/// and the second is as narrow as a column gets by itself.
constexpr float kReadableCells = 60;
constexpr float kFewestCells = 42;

struct Slot {
  std::size_t column;
  float left;
  float right;
};

/// A maximized stage is shown alone, or with the other of its pair.
std::vector<std::size_t> columns_in_strip(const Frame& frame) {
  const ShownColumns& shown = frame.model.inspector().shown();
  const std::size_t current = frame.model.layout().current_stage();
  if (!frame.model.layout().maximized || !shown.has(current)) return shown.columns;
  return shown.pair && shown.pair->has(current) ? std::vector{shown.pair->before, shown.pair->after}
                                                : std::vector{current};
}

std::vector<Slot> lay_out_slots(const Frame& frame, float available) {
  const Layout& layout = frame.model.layout();
  const std::vector<std::size_t> columns = columns_in_strip(frame);
  const auto dragged_width = [&](std::size_t column) {
    return layout.maximized ? std::nullopt : layout.columns()[column].width;
  };
  // Columns that do not all fit are as wide as if they did, so that whole ones are in sight.
  const std::size_t fitting = columns_that_fit(frame, available);
  float share = available / static_cast<float>(fitting);
  if (columns.size() <= fitting) {
    float sharing = 0;
    for (const std::size_t column : columns) {
      available -= dragged_width(column).value_or(0);
      if (!dragged_width(column)) ++sharing;
    }
    share = std::max(Layout::kNarrowestColumn, available / std::max(sharing, 1.0F));
  }
  const float cell = TextGrid::cell_width_of(frame.listing_font());
  std::vector<Slot> slots;
  float left = 0;
  for (const std::size_t column : columns) {
    // Wrapping cannot help a deep tree, so its column widens.
    const auto deepest =
        static_cast<float>(frame.model.inspector().text(column).deepest_indentation);
    const float least =
        frame.model.pass_pipeline()[column].kind == Column::Kind::Tree ? (deepest + 24) * cell : 0;
    slots.push_back({column, left, left + dragged_width(column).value_or(std::max(share, least))});
    left = slots.back().right;
  }
  return slots;
}

void follow_edge(Frame& frame, std::size_t column, const Rect& rect) {
  const ScopedId id(column);
  if (const std::optional<float> pointer =
          splitter(frame, "edge", {rect.right, rect.top, rect.right, rect.bottom}))
    frame.actions.emplace_back(ResizeStage{column, *pointer - rect.left});
}

}  // namespace

std::size_t columns_that_fit(const Frame& frame, float width) {
  const float cells = width / TextGrid::cell_width_of(frame.listing_font());
  const std::size_t least = cells >= 2 * kFewestCells ? 2 : 1;
  return std::max(least, static_cast<std::size_t>(std::max(cells, 0.0F) / kReadableCells));
}

void draw_stage_columns(Frame& frame, Rect strip) {
  const ScopedId id("stages");
  const ScopedClip clip(strip);
  const Layout& layout = frame.model.layout();
  const std::optional<ColumnPair>& pair = frame.model.inspector().shown().pair;
  const std::vector<Slot> slots = lay_out_slots(frame, strip.width());
  if (slots.empty()) return placeholder(frame, strip, "Choose a stage in the bar above");

  ScrollState& scroll = frame.view.scrolling.stage_strip;
  ScrollArea area(frame, scroll, strip, slots.back().right - 0.5F, 0);
  const auto current = std::ranges::find(slots, layout.current_stage(), &Slot::column);
  // Columns come and go as the schema compiles, so their number counts too.
  const std::uint64_t occasion = (layout.reveal_count() << 8U) + slots.size();
  if (std::exchange(scroll.revealed, occasion) != occasion && current != slots.end()) {
    if (pair && pair->after == current->column)
      area.reveal_x(std::prev(current)->left, current->right);
    area.reveal_x(current->left, current->right);
  }
  if (slots.back().right >= strip.width() + 1) {
    const Rect track = strip.cut_bottom(kScrollBarHeight);
    fill(track, frame.palette.chrome);
    rule(track, Edge::Top, frame.palette.border);
  }
  area.grab_bars();

  const float origin = strip.left - static_cast<float>(scroll.x.offset);
  const auto rect_of = [&](const Slot& slot) {
    return Rect{std::round(origin + slot.left), strip.top, std::round(origin + slot.right),
                strip.bottom};
  };
  for (const Slot& slot : slots)
    if (rect_of(slot).right < strip.right - 1 && !layout.maximized)
      follow_edge(frame, slot.column, rect_of(slot));
  for (auto slot = slots.begin(); slot != slots.end(); ++slot) {
    Rect rect = rect_of(*slot);
    const float edge = rect.right;
    const bool is_pair = pair && pair->before == slot->column;
    if (is_pair) rect.right = rect_of(*++slot).right;
    if (!rect.overlaps(strip)) continue;
    const ScopedCutting scrolls(!strip.inset(-1, 0).contains(rect));
    is_pair ? draw_stage_pair(frame, *pair, rect, edge) : draw_stage(frame, slot->column, rect);
    if (rect.right < strip.right - 1) rule(rect, Edge::Right, frame.palette.border);
  }
  area.draw_bars();

  // The columns have had the first go at the wheel, so the strip moves too late for this frame.
  const double drawn_at = scroll.x.offset;
  area.follow_pointer();
  frame.animating = frame.animating || scroll.x.offset != drawn_at;
}

}  // namespace kumiko::ui
