#include <string>
#include <utility>
#include <vector>

#include "ui/panels/paint.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/scroll_area.hpp"
#include "ui/panels/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kChipPadding = 8;
constexpr float kCountGap = 6;
constexpr float kArrowWidth = 14;

struct Chip {
  std::string_view title;
  std::string count;
  float start;
  float width;
};

std::vector<Chip> lay_out_chips(const Frame& frame) {
  std::vector<Chip> chips;
  float start = 4;
  for (std::size_t stage = 0; stage < driver::stages().size(); ++stage) {
    Chip chip{driver::stages()[stage].title, {}, start, 2 * kChipPadding};
    chip.width += text_width(frame.fonts.body, chip.title);
    if (const std::optional<std::size_t> count = frame.model.session().instruction_count(stage)) {
      chip.count = std::to_string(*count);
      chip.width += kCountGap + text_width(frame.fonts.small, chip.count);
    }
    start += chip.width + kArrowWidth;
    chips.push_back(std::move(chip));
  }
  return chips;
}

void draw_chip(Frame& frame, std::size_t stage, const Chip& chip, Rect rect, bool open) {
  const ScopedId id(stage);
  const Palette& palette = frame.palette;
  if (open) fill(rect, with_opacity(palette.accent, 0.13F), kRounding);
  if (button_area(frame, "chip", rect, driver::stages()[stage].summary)) {
    frame.actions.emplace_back(ShowStage{stage});
  }
  rect = rect.inset(kChipPadding, 0);
  flow_label(rect, frame.fonts.body, open ? palette.accent : palette.text, chip.title, kCountGap);
  const bool stale = frame.model.is_stale(Pane::of_stage(stage));
  rect.top += 1;  // Puts the smaller digits on the title's baseline.
  label(rect, frame.fonts.small, with_opacity(palette.muted, stale ? 0.5F : 1), chip.count);
}

void draw_fold_all(Frame& frame, Rect& bar) {
  const bool fold = frame.model.layout().all_unfolded();
  if (icon_button(frame, bar.cut_right(kButtonSize + 8), fold ? Icon::Fold : Icon::Unfold,
                  fold ? "Fold every stage" : "Unfold every stage")) {
    frame.actions.emplace_back(fold ? ViewCommand::FoldAll : ViewCommand::UnfoldAll);
  }
}

}  // namespace

void draw_pipeline_bar(Frame& frame, Rect bar, bool one_at_a_time) {
  const ScopedId id("pipeline");
  const Layout& layout = frame.model.layout();
  fill(bar, frame.palette.chrome);
  rule(bar, Edge::Bottom, frame.palette.border);
  if (!one_at_a_time) {
    draw_fold_all(frame, bar);
    bar.cut_left(kPadding);
    flow_label(bar, frame.fonts.strong, frame.palette.text, "Pipeline", 8);
  }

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

  for (std::size_t stage = 0; stage < chips.size(); ++stage) {
    const float left = bar.left + chips[stage].start - snap(static_cast<float>(scroll.x.offset));
    const Rect rect{left, bar.top + 8, left + chips[stage].width, bar.bottom - 8};
    const bool open =
        one_at_a_time ? frame.model.focus().index == stage : !layout.columns()[stage].folded;
    draw_chip(frame, stage, chips[stage], rect, open);
    if (stage > 0) {
      draw_icon(Icon::ChevronRight, {left - kArrowWidth / 2, rect.centre().y}, frame.palette.faint);
    }
  }
  area.fade_sides(bar.inset(0, 1), frame.palette.chrome);
}

}  // namespace kumiko::ui
