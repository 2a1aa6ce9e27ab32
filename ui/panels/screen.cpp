#include <array>
#include <cmath>

#include "ui/panels/overlay.hpp"
#include "ui/panels/paint.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kTabsBelowWidth = 900;
constexpr float kTopBarHeight = 48;
constexpr float kTabBarHeight = 40;
constexpr float kPipelineBarHeight = 42;
constexpr float kStatusHeight = 26;

/// Gives the divider's place on the screen, and lets it be dragged within `shared`.
float divide(Frame& frame, Divider divider, const Rect& shared) {
  const bool level = divider == Divider::AbovePipeline;
  const float start = level ? shared.top : shared.left;
  const float length = level ? shared.height() : shared.width();
  const float place = std::round(start + length * frame.model.layout().position(divider));
  const Rect line = level ? Rect{shared.left, place, shared.right, place}
                          : Rect{place, shared.top, place, shared.bottom};
  const ScopedId id(static_cast<std::size_t>(divider));
  if (const std::optional<float> pointer = splitter(frame, "divider", line)) {
    frame.actions.emplace_back(MoveDivider{divider, (*pointer - start) / length});
  }
  return place;
}

void draw_side_by_side(Frame& frame, Rect body) {
  Rect top = body.cut_top(divide(frame, Divider::AbovePipeline, body) - body.top);
  const float after_schema = divide(frame, Divider::AfterSchema, top);
  const float after_input = divide(frame, Divider::AfterInput, top);
  const Rect schema = top.cut_left(after_schema - top.left);
  const Rect input = top.cut_left(after_input - top.left);
  draw_schema(frame, schema);
  draw_input(frame, input);

  // The problems take their room from the results, which are out of date then anyway, so the text
  // being typed never moves.
  draw_problems(frame, top);
  draw_results(frame, top);
  rule(schema, Edge::Right, frame.palette.border);
  rule(input, Edge::Right, frame.palette.border);

  draw_banners(frame, body);
  const Rect bar = body.cut_top(kPipelineBarHeight);
  draw_pipeline_bar(frame, bar, false);
  rule(bar, Edge::Top, frame.palette.border);
  draw_stage_columns(frame, body);
}

void draw_tab_bar(Frame& frame, Rect bar) {
  struct Tab {
    const char* title;
    Pane pane;
  };
  const std::array tabs{Tab{"Schema", frame.model.shown_schema()}, Tab{"Input", kInputPane},
                        Tab{"Results", kResultsPane},
                        Tab{"Stages", Pane::of_stage(frame.model.layout().current_stage())}};
  fill(bar, frame.palette.chrome);
  rule(bar, Edge::Bottom, frame.palette.border);
  const float width = bar.width() / static_cast<float>(tabs.size());
  for (const Tab& tab : tabs) {
    Rect area = bar.cut_left(width);
    if (button_area(frame, tab.title, area, {}, 0)) frame.actions.emplace_back(Focus{tab.pane});
    const bool shown = frame.model.focus().kind == tab.pane.kind;
    label(area, shown ? frame.fonts.strong : frame.fonts.body,
          shown ? frame.palette.text : frame.palette.muted, tab.title, Align::Centre);
    if (shown) fill(area.cut_bottom(2).inset(kPadding, 0), frame.palette.accent);
  }
}

/// The tab on show is the pane that has the keyboard.
void draw_tabs(Frame& frame, Rect body) {
  draw_tab_bar(frame, body.cut_top(kTabBarHeight));
  draw_banners(frame, body);
  draw_problems(frame, body);
  const Pane pane = frame.model.focus();
  if (pane.kind == Pane::Kind::Schema) {
    draw_schema(frame, body);
  } else if (pane == kInputPane) {
    draw_input(frame, body);
  } else if (pane == kResultsPane) {
    draw_results(frame, body);
  } else {
    draw_pipeline_bar(frame, body.cut_top(kPipelineBarHeight), true);
    draw_stage(frame, pane.index, body, false);
  }
}

void draw_drop_target(Frame& frame, const Rect& screen) {
  const Overlay overlay(frame, "drop target", screen, false);
  fill(screen, with_opacity(frame.palette.paper, 0.85F));
  outline(screen.inset(kPadding, kPadding), frame.palette.accent, 12);
  label(screen, frame.fonts.title, frame.palette.accent, "Drop schemas, JSON or a workspace",
        Align::Centre);
}

}  // namespace

void draw_screen(Frame& frame, Rect screen) {
  Rect body = screen;
  draw_top_bar(frame, body.cut_top(kTopBarHeight));
  draw_status_line(frame, body.cut_bottom(kStatusHeight));
  if (screen.width() < kTabsBelowWidth) {
    draw_tabs(frame, body);
  } else {
    draw_side_by_side(frame, body);
  }
  draw_completion(frame, screen);
  draw_tip(frame, screen);
  draw_dialog(frame, screen);
  if (frame.view.file_is_dragged) draw_drop_target(frame, screen);
}

}  // namespace kumiko::ui
