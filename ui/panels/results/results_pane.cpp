// The frame around the results: the choice of view, and what all views share.

#include <fmt/format.h>
#include "ui/model/results/value_display.hpp"
#include "ui/panels/results/panels.hpp"
#include "ui/panels/text/find_bar.hpp"
#include "ui/panels/text/text_view.hpp"
#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kSegmentPadding = 16;
constexpr float kStripRow = 22;
constexpr float kLargestStripShare = 0.3F;

void draw_view_switch(Frame& frame, Rect header) {
  const View shown = frame.model.view();
  float width = 0;
  for (const ViewInfo& info : kViews)
    width += text_width(frame.fonts.small, info.title) + kSegmentPadding;
  header = header.inset(0, 5);
  if (width > header.width())
    return dropdown(frame, header, "View", kViews.at(static_cast<std::size_t>(shown)).title,
                    Menu::Views);
  for (const ViewInfo& info : kViews) {
    const Rect rect = header.cut_left(text_width(frame.fonts.small, info.title) + kSegmentPadding);
    ViewChoice choice = frame.model.settings().results;
    choice.view = info.view;
    if (!frame.model.session().results().offers(info.view)) {
      interact(frame, info.title, rect, info.needs);
      label(rect, frame.fonts.small, with_opacity(frame.palette.faint, 0.7F), info.title,
            Align::Centre);
    } else if (segment(frame, rect, info.title, info.view == shown)) {
      frame.actions.emplace_back(ChooseView{choice});
    }
  }
}

/// A picture shows one array, so the outputs without axes stand below it.
void draw_single_values(Frame& frame, Rect& pane) {
  const Sheet& sheet = frame.model.session().results().sheets().front();
  if (!sheet.axes.empty()) return;
  const Font font{frame.fonts.code, 16};
  const float room = pane.width() - 2 * kPadding;
  struct Item {
    const std::string& name;
    Value value;
    std::string text;
    Rect rect;
  };
  std::vector<Item> items;
  Rect place{0, 0, 0, kStripRow};
  for (const engine::Part* column : sheet.columns) {
    const std::string text = preview(column->at(0), 40);
    // A float's digits come and go in a simulation, so it gets room for all of them.
    const bool is_float = column->kind == engine::Kind::Float && frame.model.session().steps() > 0;
    const float width = text_width(frame.fonts.small, column->name) + 24 +
                        text_width(font, is_float ? std::string(20, '0') : text);
    if (place.right > 0 && place.right + width > room + 16)
      place = {0, place.bottom, 0, place.bottom + kStripRow};
    if (!items.empty() && place.bottom > pane.height() * kLargestStripShare) break;
    place = {place.right, place.top, place.right + width, place.bottom};
    items.push_back({column->name, column->at(0), text, place});
  }
  if (const std::size_t left_out = sheet.columns.size() - items.size(); left_out > 0) {
    const std::string text = fmt::format("and {} more, in the table", left_out);
    ViewChoice table = frame.model.settings().results;
    table.view = View::Table;
    if (segment(frame, pane.cut_bottom(kStripRow + 4).inset(kPadding, 2), text.c_str(), true))
      frame.actions.emplace_back(ChooseView{table});
  }
  const Rect strip = pane.cut_bottom(items.back().rect.bottom + 8);
  const ScopedClip clip(strip);
  rule(strip, Edge::Top, frame.palette.border);
  for (const Item& item : items) {
    Rect row{strip.left + kPadding + item.rect.left, strip.top + 4 + item.rect.top,
             strip.right - kPadding, strip.top + 4 + item.rect.bottom};
    flow_label(row, frame.fonts.small, frame.palette.muted, item.name, 6);
    label(row, font, frame.palette.of(style_of(item.value)), item.text);
  }
}

void draw_view(Frame& frame, Rect rect) {
  const View view = frame.model.view();
  if (view == View::Json) return draw_text_view(frame, kResultsPane, rect);
  draw_find_bar(frame, kResultsPane, rect);
  const Rect whole = rect;
  if (view == View::Grid || view == View::Plot) draw_single_values(frame, rect);
  const ScopedClip clip(rect);
  if (view == View::Table) draw_table(frame, rect);
  if (view == View::Tree) draw_tree(frame, rect);
  if (view == View::Grid) draw_grid(frame, rect);
  if (view == View::Plot) draw_plot(frame, rect);
  if (frame.model.is_stale(kResultsPane)) {
    const ScopedClip veil(whole, false);
    fill(whole, with_opacity(frame.palette.paper, 0.58F));
  }
  if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
      ImGui::IsMouseHoveringRect(rect.min(), rect.max()) &&
      ImGui::IsMouseClicked(ImGuiMouseButton_Left))
    frame.actions.emplace_back(Focus{kResultsPane});
}

}  // namespace

void draw_results(Frame& frame, Rect rect) {
  const ScopedId id("results");
  const Session& session = frame.model.session();
  Rect header = cut_header(frame, rect);
  menu_button(frame, header.cut_right(kButtonSize), "Results menu", Menu::Results);
  maximize_button(frame, header, Area::Results);
  copy_button(frame, header, kResultsPane, session.results_are_current());
  draw_title(frame, header, kResultsPane);
  if (!session.results().snapshot())
    return placeholder(frame, rect, session.is_busy() ? session.summary() : "No results yet");
  draw_view_switch(frame, header);
  draw_simulation_bar(frame, rect);
  if (rect.empty()) return;
  if (session.results().sheets().empty()) {
    placeholder(frame, rect, "Declare a value to see it here");
  } else {
    draw_view(frame, rect);
  }
  Rect corner = rect.inset(kPadding, 0).cut_top(kHeaderHeight);
  draw_stale_badge(frame, corner, kResultsPane);
}

}  // namespace kumiko::ui
