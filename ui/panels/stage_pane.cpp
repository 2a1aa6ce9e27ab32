#include <fmt/format.h>

#include "ui/model/results/value_display.hpp"
#include "ui/panels/paint.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/text_view.hpp"
#include "ui/panels/widgets.hpp"

namespace kumiko::ui {
namespace {

constexpr float kGap = 8;

void draw_instruction_count(Frame& frame, Rect& header, std::size_t stage) {
  const Session& session = frame.model.session();
  const std::optional<std::size_t> count = session.instruction_count(stage);
  if (!count) return;
  flow_label(header, frame.fonts.small, frame.palette.muted, counted(*count, "instruction"), kGap);
  const std::ptrdiff_t change = session.instruction_change(stage);
  if (change == 0) return;
  flow_label(header, frame.fonts.small, change < 0 ? frame.palette.success : frame.palette.warning,
             change < 0 ? fmt::format("−{}", -change) : fmt::format("+{}", change), kGap);
}

}  // namespace

void draw_stage(Frame& frame, std::size_t stage, Rect rect, bool foldable) {
  const ScopedId id(stage);
  const Pane pane = Pane::of_stage(stage);
  const bool has_text = frame.model.document(pane).buffer().size() > 0;
  Rect header = cut_header(frame, rect);
  if (foldable && icon_button(frame, header.cut_right(kButtonSize), Icon::Fold, "Fold")) {
    frame.actions.emplace_back(FoldStage{stage});
  }
  copy_button(frame, header, pane, has_text);
  interact(frame, "summary", header, driver::stages()[stage].summary);
  draw_title(frame, header, pane);
  if (has_text) draw_stale_badge(frame, header, pane);
  if (!frame.model.is_stale(pane)) draw_instruction_count(frame, header, stage);
  if (has_text) return draw_text_view(frame, pane, rect);
  placeholder(frame, rect,
              frame.model.is_stale(pane) ? "The schema has not compiled yet" : "Empty");
}

}  // namespace kumiko::ui
