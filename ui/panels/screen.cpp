#include <array>
#include <cmath>

#include "ui/panels/inspector/panels.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/results/panels.hpp"
#include "ui/panels/text/text_view.hpp"
#include "ui/panels/widgets/overlay.hpp"
#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/pointer_link.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kTabsBelowWidth = 900;
constexpr float kTopBarHeight = 48;
constexpr float kTabBarHeight = 40;
constexpr float kPipelineBarHeight = 42;
constexpr float kStatusHeight = 26;
constexpr float kNarrowestInspector = 310;

/// Returns the divider's place on the screen, and lets it be dragged within `shared`.
float divide(Frame& frame, Divider divider, const Rect& shared) {
  const bool level = divider == Divider::AbovePipeline;
  const float start = level ? shared.top : shared.left;
  const float length = level ? shared.height() : shared.width();
  float place = std::round(start + length * frame.model.layout().position(divider));
  if (divider == Divider::BeforeInspector)
    place = std::min(place, shared.right - kNarrowestInspector);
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
  if (has_lesson(frame)) {
    const Rect lesson = top.cut_left(std::round(std::clamp(top.width() * 0.26F, 280.0F, 440.0F)));
    draw_lesson(frame, lesson);
    rule(lesson, Edge::Right, frame.palette.border);
  }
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
  if (frame.model.settings().inspector.tab) {
    const Rect inspector =
        body.cut_right(body.right - divide(frame, Divider::BeforeInspector, body));
    draw_inspector(frame, inspector);
    rule(inspector, Edge::Left, frame.palette.border);
  }
  draw_stage_columns(frame, body);
}

/// With `has_all`, the stages and the inspector are tabs too.
void draw_tab_bar(Frame& frame, Rect bar, Pane shown_pane, bool has_all) {
  struct Tab {
    const char* title;
    Pane pane;
  };
  std::vector tabs{Tab{"Schema", frame.model.shown_schema()}, Tab{"Input", kInputPane},
                   Tab{"Results", kResultsPane}};
  if (has_all) {
    tabs.push_back(
        {"Stages", frame.model.pass_pipeline().pane_of(frame.model.layout().current_stage())});
    if (frame.model.settings().inspector.tab) tabs.push_back({"Inspect", kInspectorPane});
  }
  fill(bar, frame.palette.chrome);
  rule(bar, Edge::Bottom, frame.palette.border);
  const float width = bar.width() / static_cast<float>(tabs.size());
  for (const Tab& tab : tabs) {
    Rect area = bar.cut_left(width);
    if (button_area(frame, tab.title, area, {}, 0)) frame.actions.emplace_back(Focus{tab.pane});
    const bool shown = shown_pane.kind == tab.pane.kind;
    label(area, shown ? frame.fonts.strong : frame.fonts.body,
          shown ? frame.palette.text : frame.palette.muted, tab.title, Align::Centre);
    if (shown) fill(area.cut_bottom(2).inset(kPadding, 0), frame.palette.accent);
  }
}

void draw_lesson_above(Frame& frame, Rect& body, float most) {
  if (!has_lesson(frame)) return;
  const Rect lesson = body.cut_top(std::round(std::min(lesson_height(frame, body.width()), most)));
  draw_lesson(frame, lesson);
  rule(lesson, Edge::Bottom, frame.palette.border);
}

void draw_pane(Frame& frame, Pane pane, Rect body) {
  if (pane.kind == Pane::Kind::Schema) {
    draw_schema(frame, body);
  } else if (pane == kInputPane) {
    draw_input(frame, body);
  } else if (pane == kResultsPane) {
    draw_results(frame, body);
  } else if (pane == kInspectorPane) {
    draw_inspector(frame, body);
  } else {
    draw_pipeline_bar(frame, body.cut_top(kPipelineBarHeight), true);
    draw_stage(frame, frame.model.layout().current_stage(), body, false);
  }
}

/// The tab on show is the pane that has the keyboard.
void draw_tabs(Frame& frame, Rect body) {
  draw_lesson_above(frame, body, body.height() * 0.38F);
  draw_tab_bar(frame, body.cut_top(kTabBarHeight), frame.model.focus(), true);
  draw_banners(frame, body);
  draw_problems(frame, body);
  draw_pane(frame, frame.model.focus(), body);
}

/// The lesson and one editor at the left; the stages and the inspector at the right.
void draw_presentation(Frame& frame, Rect body) {
  Rect left = body.cut_left(std::round(body.width() * 0.42F));
  const Rect edge = left;
  draw_lesson_above(frame, left, left.height() * 0.55F);
  const Pane focus = frame.model.focus();
  const Pane pane =
      focus == kInputPane || focus == kResultsPane ? focus : frame.model.shown_schema();
  draw_tab_bar(frame, left.cut_bottom(kHeaderHeight), pane, false);
  draw_problems(frame, left);
  // The tabs name it, so the schema needs no header.
  pane.kind == Pane::Kind::Schema ? draw_text_view(frame, pane, left)
                                  : draw_pane(frame, pane, left);
  rule(edge, Edge::Right, frame.palette.border);

  draw_banners(frame, body);
  draw_pipeline_bar(frame, body.cut_top(kPipelineBarHeight), false);
  draw_status_line(frame, body.cut_bottom(kHeaderHeight));
  if (frame.model.settings().inspector.tab) {
    const Rect inspector = body.cut_bottom(std::round(body.height() * 0.38F));
    draw_inspector(frame, inspector);
    rule(inspector, Edge::Top, frame.palette.border);
  }
  draw_stage_columns(frame, body);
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
  const bool is_narrow = screen.width() < kTabsBelowWidth;
  if (frame.model.settings().inspector.is_presenting && !is_narrow) {
    draw_presentation(frame, body);
  } else {
    draw_top_bar(frame, body.cut_top(kTopBarHeight));
    draw_status_line(frame, body.cut_bottom(kStatusHeight));
    is_narrow ? draw_tabs(frame, body) : draw_side_by_side(frame, body);
  }
  report_pointer(frame);
  draw_completion(frame, screen);
  draw_tip(frame, screen);
  draw_dialog(frame, screen);
  if (frame.view.file_is_dragged) draw_drop_target(frame, screen);
}

}  // namespace kumiko::ui
