#include <fmt/format.h>

#include "ui/model/results/value_display.hpp"
#include "ui/panels/inspector/panels.hpp"
#include "ui/panels/text/column_painter.hpp"
#include "ui/panels/text/text_view.hpp"
#include "ui/panels/widgets/paint.hpp"
#include "ui/panels/widgets/prose.hpp"
#include "ui/panels/widgets/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kHeaderGap = 8;
constexpr float kStripHeight = 30;

void draw_instruction_count(Frame& frame, Rect& header, const Column& column) {
  const ViewState& view_state = frame.model.inspector().view_state();
  const std::optional<std::size_t> stage = view_state.stage_of(column);
  if (!stage || !(*view_state.pipeline)[*stage].code) return;
  const std::size_t count = (*view_state.pipeline)[*stage].code->size;
  const std::string text = counted(count, "instruction");
  flow_label(header, frame.fonts.small, frame.palette.muted,
             text_width(frame.fonts.small, text) + 30 < header.width() ? text : grouped(count),
             kHeaderGap);
  const std::size_t before = *stage == 0 ? count : (*view_state.pipeline)[*stage - 1].code->size;
  if (count < before)
    flow_label(header, frame.fonts.small, frame.palette.success, fmt::format("−{}", before - count),
               kHeaderGap);
  if (count > before)
    flow_label(header, frame.fonts.small, frame.palette.warning, fmt::format("+{}", count - before),
               kHeaderGap);
}

/// Below the text, which therefore stays where it is while the message changes.
void draw_message(Frame& frame, Rect& pane, const std::string& text, Colour colour) {
  if (text.empty()) return;
  const Prose prose(text, frame.fonts.small, frame.fonts.code, pane.width() - (2 * kPadding));
  const Rect strip = pane.cut_bottom(std::min(prose.height() + 10, pane.height() / 2));
  const ScopedClip clip(strip);
  fill(strip, with_opacity(colour, 0.09F));
  rule(strip, Edge::Top, frame.palette.border);
  prose.draw({strip.left + kPadding, strip.top + 5}, colour);
}

void draw_stepper(Frame& frame, std::size_t column, const ColumnText& text, Rect strip) {
  const auto button = [&](Icon icon, const char* tip, InspectorCommand command, bool enabled) {
    if (icon_button(frame, strip.cut_right(kButtonSize), icon, tip, enabled))
      frame.actions.insert(frame.actions.end(), {ShowStage{column}, command});
  };
  const std::size_t shown = text.rewrites_shown.value_or(0);
  // Next takes the place of the Step button, so that one can go on clicking.
  button(Icon::Next, "Next rewrite", InspectorCommand::NextRewrite, shown < text.rewrites);
  button(Icon::Previous, "Previous rewrite", InspectorCommand::PreviousRewrite, shown > 0);
  button(Icon::Close, "Show the whole pass", InspectorCommand::StopStepping, true);
  label(strip, frame.fonts.small, frame.palette.text,
        fmt::format("Rewrite {} of {}", grouped(shown), grouped(text.rewrites)));
}

void draw_changes(Frame& frame, std::size_t at, const ColumnText& text, Rect strip) {
  const Column& column = frame.model.pass_pipeline()[at];
  const Font font = frame.fonts.small;
  if (text.rewrites > 0 && column.is_pass() &&
      segment(frame, strip.cut_right(text_width(font, "Step") + 18).inset(0, 4), "Step", true,
              "Go through this pass one rewrite at a time"))
    frame.actions.insert(frame.actions.end(), {ShowStage{at}, InspectorCommand::NextRewrite});
  const std::string& pinned = frame.model.settings().inspector.columns.pinned;
  const auto say = [&](const std::string& words) {
    flow_label(strip, font, frame.palette.muted, words, kHeaderGap);
  };
  if (pinned == column.name) return say("Pinned: the others are compared with this");
  if (!column.is_on) return say("Switched off");
  if (text.compared_with.empty()) return say(column.summary);
  if (!pinned.empty() || column.kind == Column::Kind::Mlir)
    say(fmt::format("Since {}:", text.compared_with));
  if (text.changes.empty()) say("No change");
  for (const auto& [change, count] : text.changes)
    flow_label(strip, font, colour_of(frame.palette, change),
               fmt::format("{} {}", grouped(count), change_name(change)), kHeaderGap);
}

void draw_strips(Frame& frame, std::size_t column, const ColumnText& text, Rect& rect) {
  Rect strip = rect.cut_top(kStripHeight);
  rule(strip, Edge::Bottom, frame.palette.border);
  strip.cut_left(kPadding);
  strip.cut_right(6);
  if (text.rewrites_shown) {
    draw_stepper(frame, column, text, strip);
    draw_message(frame, rect, text.rewrite, frame.palette.accent);
  } else {
    draw_changes(frame, column, text, strip);
  }
}

void draw_header(Frame& frame, std::size_t at, Rect header, bool foldable, bool has_text) {
  const Column& column = frame.model.pass_pipeline()[at];
  const Pane pane = frame.model.pass_pipeline().pane_of(at);
  if (foldable && icon_button(frame, header.cut_right(kButtonSize), Icon::Fold, "Fold"))
    frame.actions.emplace_back(FoldStage{at});
  const Rect more = header.cut_right(kButtonSize);
  if (icon_button(frame, more, Icon::More, ("More for " + column.title).c_str()))
    frame.actions.emplace_back(OpenMenu{Menu::Column, Anchor{more.left, more.bottom}, column.name});
  copy_button(frame, header, pane, has_text);
  if (column.kind == Column::Kind::Target &&
      icon_button(frame, header.cut_right(kButtonSize), Icon::Download,
                  (frame.model.host().save_verb() + " " + column.title).c_str(), has_text))
    frame.actions.emplace_back(Export{pane, true});
  interact(frame, "summary", header, column.summary);
  draw_title(frame, header, pane);
  if (has_text) draw_stale_badge(frame, header, pane);
  if (column.is_broken) {
    flow_label(header, frame.fonts.small, frame.palette.error, "wrong on purpose", kHeaderGap);
  } else if (!frame.model.is_stale(pane)) {
    draw_instruction_count(frame, header, column);
  }
}

}  // namespace

void draw_stage(Frame& frame, std::size_t stage, Rect rect, bool foldable) {
  const ScopedId id(stage);
  const Column& column = frame.model.pass_pipeline()[stage];
  const ColumnText& text = frame.model.inspector().text(stage);
  const bool has_text = text.listing || column.kind == Column::Kind::Edit;
  draw_header(frame, stage, cut_header(frame, rect), foldable, has_text);
  if (!has_text) {
    const Prose prose(text.absence, frame.fonts.body, frame.fonts.code,
                      rect.width() - (4 * kPadding));
    return prose.draw(
        {rect.centre().x - (prose.width() / 2), rect.centre().y - (prose.height() / 2)},
        frame.palette.muted);
  }
  if (column.has_diff()) draw_strips(frame, stage, text, rect);
  const Verdict verdict = frame.model.inspector().verdict();
  draw_message(frame, rect,
               text.fault.empty() && verdict.column == stage ? verdict.text : text.fault,
               frame.palette.error);
  draw_text_view(frame, frame.model.pass_pipeline().pane_of(stage), rect);
}

}  // namespace kumiko::ui
