#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "ui/panels/inspector/panels.hpp"
#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/scroll_area.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kChipPadding = 7;
constexpr float kCountGap = 5;
constexpr float kArrowWidth = 10;
constexpr float kDragDistance = 6;

struct Chip {
  std::string count;
  float start;
  float width;
};

std::vector<Chip> lay_out_chips(const Frame& frame) {
  const Inspector& inspector = frame.model.inspector();
  std::vector<Chip> chips;
  float start = 4;
  for (const Column& column : frame.model.pass_pipeline().columns()) {
    Chip chip{{}, start, (2 * kChipPadding) + text_width(frame.fonts.body, column.title)};
    const std::optional<std::size_t> stage = inspector.view_state().stage_of(column);
    if (stage && (*inspector.view_state().pipeline)[*stage].code &&
        !inspector.is_idle(chips.size())) {
      chip.count = std::to_string((*inspector.view_state().pipeline)[*stage].code->size);
      chip.width += kCountGap + text_width(frame.fonts.small, chip.count);
    }
    start += chip.width + kArrowWidth;
    chips.push_back(std::move(chip));
  }
  return chips;
}

void paint_chip(Frame& frame, std::size_t at, const Chip& chip, Rect rect, bool open) {
  const Palette& palette = frame.palette;
  const Column& column = frame.model.pass_pipeline()[at];
  const bool is_at_fault = column.is_broken || frame.model.inspector().verdict().column == at;
  Colour colour = frame.model.inspector().is_idle(at) ? palette.faint : palette.text;
  if (open) colour = palette.accent;
  if (is_at_fault && column.is_on) colour = palette.error;
  if (open) fill(rect, with_opacity(colour, 0.13F), kRounding);
  if (open && at == frame.model.layout().current_stage())
    outline(rect, with_opacity(colour, 0.6F), kRounding);
  rect = rect.inset(kChipPadding, 0);
  if (!column.is_on)
    rule({rect.left, rect.top, rect.right, rect.centre().y + 1}, Edge::Bottom, colour);
  flow_label(rect, frame.fonts.body, colour, column.title, kCountGap);
  const bool stale = frame.model.is_stale(Pane::of_stage(at));
  rect.top += 1;  // Puts the smaller digits on the title's baseline.
  label(rect, frame.fonts.small, with_opacity(palette.muted, stale ? 0.5F : 1), chip.count);
}

void draw_chip(Frame& frame, std::size_t at, const Chip& chip, const Rect& rect, bool open) {
  const ScopedId id(at);
  const Column& column = frame.model.pass_pipeline()[at];
  std::string tip = column.summary;
  if (frame.model.inspector().is_idle(at))
    tip += column.is_on ? ". It found nothing to do" : ". It is off";
  const Interaction pointer = interact(frame, ("chip " + column.name).c_str(), rect, tip);
  if (pointer.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (pointer.hovered || pointer.held) fill(rect, frame.palette.hover, kRounding);
  if (pointer.held && column.is_step() && !pointer_is_finger() &&
      ImGui::IsMouseDragging(ImGuiMouseButton_Left, kDragDistance))
    frame.view.dragged_chip = at;
  if (pointer.clicked && !frame.view.dragged_chip) frame.actions.emplace_back(ShowStage{at});
  if (pointer.hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right))
    frame.actions.emplace_back(OpenMenu{Menu::Column, Anchor{rect.left, rect.bottom}, column.name});
  paint_chip(frame, at, chip, rect, open);
}

/// Shows where a dragged pass would land, and moves it there when it is let go.
void follow_drag(Frame& frame, const std::vector<Chip>& chips, const Rect& bar, float origin) {
  const PassPipeline& pass_pipeline = frame.model.pass_pipeline();
  const std::size_t from = frame.view.dragged_chip.value_or(0);
  // A key may have opened other columns in the middle of the drag.
  if (from >= chips.size() || !pass_pipeline[from].is_step())
    return frame.view.dragged_chip.reset();
  std::size_t to = pass_pipeline.first_lir() + 1;
  while (to < pass_pipeline.last_lir() && origin + chips[to + 1].start < ImGui::GetMousePos().x)
    ++to;
  const float edge = origin + chips[to].start +
                     (to > from ? chips[to].width + (kArrowWidth / 2) : -kArrowWidth / 2);
  if (to != from)
    fill({edge - 1.5F, bar.top + 5, edge + 1.5F, bar.bottom - 5}, frame.palette.accent, 1);
  ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
  frame.view.dragged_chip.reset();
  if (to != from) frame.actions.emplace_back(ChangePasses{pass_pipeline.moved(from, to), to});
}

void draw_filter(Frame& frame, Rect& tools) {
  InspectorSettings view = frame.model.settings().inspector;
  if (view.columns.declaration.empty()) return;
  const std::string text = "only " + std::exchange(view.columns.declaration, "");
  Rect pill =
      tools.cut_right(std::min(text_width(frame.fonts.small, text) + 34, tools.width() / 3));
  tools.cut_right(6);
  fill(pill, with_opacity(frame.palette.accent, 0.13F), kRounding);
  if (button_area(frame, "filter", pill, "Show every declaration"))
    frame.actions.emplace_back(SetInspectorSettings{view});
  draw_icon(Icon::Close, pill.cut_right(24).centre(), frame.palette.accent);
  pill.cut_left(8);
  label(pill, frame.fonts.small, frame.palette.accent, text);
}

void draw_tools(Frame& frame, Rect& bar, bool is_narrow) {
  Rect tools = bar.inset(0, 7);
  tools.cut_left(is_narrow ? 4 : kPadding);
  tools.cut_right(is_narrow ? 4 : 2);
  if (frame.model.settings().inspector.is_presenting &&
      icon_button(frame, tools.cut_right(kButtonSize + 4), Icon::Close, "Leave presentation mode"))
    frame.actions.emplace_back(InspectorCommand::TogglePresenting);
  const bool has_passes = !frame.model.pass_pipeline().is_mlir();
  if (is_narrow) {
    const Rect passes = tools.cut_left(has_passes ? kButtonSize : 0);
    if (has_passes && icon_button(frame, passes, Icon::Sliders, "Passes"))
      frame.actions.emplace_back(OpenMenu{Menu::Passes, Anchor{passes.left, passes.bottom}});
    menu_button(frame, tools.cut_right(kButtonSize), "View", Menu::Look);
  } else {
    if (has_passes) dropdown(frame, tools, "Passes", "Passes", Menu::Passes);
    Rect view = tools.cut_right(dropdown_width(frame, "View") + 6);
    tools.cut_right(6);
    dropdown(frame, view, "View", "View", Menu::Look);
  }
  draw_filter(frame, tools);
  bar.left = tools.left;
  bar.right = tools.right;
}

}  // namespace

void draw_pipeline_bar(Frame& frame, Rect bar, bool one_at_a_time) {
  const ScopedId id("pipeline");
  const Layout& layout = frame.model.layout();
  const PassPipeline& pass_pipeline = frame.model.pass_pipeline();
  fill(bar, frame.palette.chrome);
  rule(bar, Edge::Bottom, frame.palette.border);
  draw_tools(frame, bar, one_at_a_time || frame.model.settings().inspector.is_presenting);

  const std::vector<Chip> chips = lay_out_chips(frame);
  const ScopedClip clip(bar);
  ScrollState& scroll = frame.view.scrolling.pipeline_bar;
  ScrollArea area(frame, scroll, bar, chips.back().start + chips.back().width + 4, 0);
  if (std::exchange(scroll.revealed, layout.reveal_count()) != layout.reveal_count()) {
    // Showing the neighbours too lets one walk the whole pipeline by clicking.
    constexpr float kNeighbour = 80;
    const Chip& current = chips[layout.current_stage()];
    area.reveal_x(current.start - kNeighbour, current.start + current.width + kNeighbour);
  }
  area.follow_pointer_sideways();

  const float origin = bar.left - snap(static_cast<float>(scroll.x.offset));
  for (std::size_t at = 0; at < chips.size(); ++at) {
    const float left = origin + chips[at].start;
    const Rect rect{left, bar.top + 8, left + chips[at].width, bar.bottom - 8};
    draw_chip(frame, at, chips[at], rect,
              one_at_a_time ? layout.current_stage() == at
                            : frame.model.inspector().is_shown(at, layout));
    // The targets all follow from the last pass, and not from one another.
    if (at > 0 && at <= (pass_pipeline.is_mlir() ? 1 : pass_pipeline.last_lir() + 1))
      draw_icon(Icon::ChevronRight, {left - (kArrowWidth / 2), rect.centre().y},
                frame.palette.faint);
  }
  if (frame.view.dragged_chip) follow_drag(frame, chips, bar, origin);
  area.fade_sides(bar.inset(0, 1), frame.palette.chrome);
}

}  // namespace kumiko::ui
