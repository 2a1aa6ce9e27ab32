#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/model/teaching/embedding.hpp"
#include "ui/panels/inspector/panels.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/results/panels.hpp"
#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kEmbeddedBarHeight = 30;
/// Panes stand side by side if each is then at least this wide.
constexpr float kNarrowestPane = 240;

void draw_embedded_bar(Frame& frame, Rect bar) {
  constexpr const char* kOpen = "Open in Kumiko";
  fill(bar, frame.palette.chrome);
  rule(bar, Edge::Top, frame.palette.border);
  bar = bar.inset(6, 3);
  if (segment(frame, bar.cut_right(text_width(frame.fonts.small, kOpen) + 20), kOpen, true))
    frame.actions.emplace_back(FileCommand::OpenInNewTab);
  const std::string& notice = frame.model.notice();
  const ScopedCutting is_also_announced;
  label(bar.inset(6, 0), frame.fonts.small,
        notice.empty() ? frame.palette.muted : frame.palette.accent,
        notice.empty() ? frame.model.settings().title : notice);
}

/// The schema gets a double share if others stand with it.
void draw_areas(Frame& frame, const std::vector<Area>& areas, Rect rect) {
  const bool is_row = rect.width() >= kNarrowestPane * static_cast<float>(areas.size()) &&
                      rect.width() > rect.height();
  const auto share = [](Area area) { return area == Area::Schema ? 1.6F : 1.0F; };
  float shares = 0;
  for (const Area area : areas) shares += share(area);
  for (const Area area : areas) {
    const float part = share(area) / std::exchange(shares, shares - share(area));
    Rect pane = is_row ? rect.cut_left(std::round(rect.width() * part))
                       : rect.cut_top(std::round(rect.height() * part));
    const Rect whole = pane;
    if (area == areas.back()) draw_problems(frame, pane, areas.size() > 1 && area == Area::Results);
    if (pane.height() >= kHeaderHeight) draw_area(frame, area, pane);
    if (area != areas.back())
      rule(whole, is_row ? Edge::Right : Edge::Bottom, frame.palette.border);
  }
}

}  // namespace

void draw_embedded(Frame& frame, Rect screen) {
  const EmbeddedPanes panes =
      find_embedded_panes(frame.model.host().embedded_panes.value(), frame.model.settings());
  frame.is_compact = true;
  draw_embedded_bar(frame, screen.cut_bottom(kEmbeddedBarHeight));
  draw_banners(frame, screen);
  draw_lesson(frame, screen);

  std::vector<Area> others(panes.areas.begin(), panes.areas.end());
  if (std::erase(others, Area::Stages) == 0) return draw_areas(frame, others, screen);
  // One column stands beside the other panes. Two need the whole width, unless that is great.
  const std::size_t wanted = panes.columns.empty() ? 2 : panes.columns.size();
  const bool is_beside = columns_that_fit(frame, screen.width() * 0.6F) >= wanted &&
                         screen.width() >= 2.5F * kNarrowestPane;
  if (!others.empty()) {
    const Rect rect =
        is_beside ? screen.cut_left(std::round(screen.width() * (wanted > 1 ? 0.36F : 0.48F)))
                  : screen.cut_top(std::round(screen.height() * 0.42F));
    draw_areas(frame, others, rect);
    rule(rect, is_beside ? Edge::Right : Edge::Bottom, frame.palette.border);
  }
  report_fit(frame, {std::min(wanted, columns_that_fit(frame, screen.width())), false});
  draw_stage_columns(frame, screen);
}

}  // namespace kumiko::ui
