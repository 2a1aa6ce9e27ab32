#include <string>
#include <vector>

#include "ui/panels/panels.hpp"
#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/prose.hpp"
#include "ui/panels/widgets/scroll_area.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kLargestShare = 0.6F;
constexpr float kSmallPane = 320;
constexpr float kIconColumn = 34;
constexpr float kIconRow = 19;
constexpr float kEntryPadding = 8;

/// A paragraph of a problem. Clicking it goes to `place`.
struct Paragraph {
  Prose prose;
  Colour colour;
  std::optional<Place> place;
};

struct Entry {
  std::vector<Paragraph> rows;
  float height = 2 * kEntryPadding;
};

Entry entry_for(const Frame& frame, const Problem& problem, float width) {
  const Fonts& fonts = frame.fonts;
  const Palette& palette = frame.palette;
  Entry entry;
  const auto add = [&](std::string_view text, Font font, Colour colour, const Statement& about) {
    if (text.empty()) return;
    entry.rows.push_back({Prose(text, font, fonts.code, width), colour, about.place});
    entry.height += entry.rows.back().prose.height();
  };
  add(problem.cause.message, fonts.body, palette.text, problem.cause);
  add(problem.hint, fonts.body, palette.accent, problem.cause);
  add(problem.cause.location, fonts.small, palette.muted, problem.cause);
  for (const Statement& note : problem.notes) add(note.message, fonts.small, palette.muted, note);
  return entry;
}

void draw_entry(Frame& frame, const Entry& entry, const Rect& rect) {
  if (entry.rows.empty()) return;
  std::optional<Place> target = entry.rows.front().place;
  const bool clicked = target && button_area(frame, "problem", rect, {}, 0);

  Rect text = rect.inset(0, kEntryPadding);
  draw_icon(Icon::Alert, text.cut_left(kIconColumn).cut_top(kIconRow).centre(),
            frame.palette.error);
  for (const Paragraph& row : entry.rows) {
    const Rect area = text.cut_top(row.prose.height());
    row.prose.draw(area.min(), row.colour);
    if (row.place && ImGui::IsMouseHoveringRect(area.min(), area.max())) target = row.place;
  }
  if (clicked) frame.actions.emplace_back(GoTo{target->pane, target->range.begin});
}

}  // namespace

void draw_problems(Frame& frame, Rect& pane, bool may_fill) {
  const Session& session = frame.model.session();
  if (session.problems().empty()) return;
  std::vector<Entry> entries;
  float height = 0;
  for (const Problem& problem : session.problems()) {
    entries.push_back(entry_for(frame, problem, pane.width() - kIconColumn - kPadding));
    height += entries.back().height;
  }

  const ScopedId id("problems");
  Rect list =
      pane.cut_bottom(std::min(kHeaderHeight + height, may_fill && pane.height() < kSmallPane
                                                           ? pane.height()
                                                           : snap(pane.height() * kLargestShare)));
  const Rect whole = list;
  Rect header = cut_header(frame, list);
  rule(whole, Edge::Top, frame.palette.border);
  flow_label(header, frame.fonts.strong, frame.palette.text, "Problems", 8);
  label(header, frame.fonts.small, frame.palette.muted, std::to_string(session.problem_count()));

  const ScopedClip clip(list);
  ScrollArea area(frame, frame.view.scrolling.problems, list, 0, height);
  area.follow_pointer();
  area.grab_bars();
  float top = list.top - static_cast<float>(frame.view.scrolling.problems.y.offset);
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Rect rect{list.left, top, list.right, top + entries[index].height};
    const ScopedId entry_id(index);
    if (rect.overlaps(list)) draw_entry(frame, entries[index], rect);
    if (index > 0) rule(rect, Edge::Top, frame.palette.border);
    top = rect.bottom;
  }
  area.draw_bars();
}

}  // namespace kumiko::ui
