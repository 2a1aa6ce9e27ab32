#include "ui/model/workspace/layout.hpp"

#include <algorithm>

namespace kumiko::ui {
namespace {

constexpr float kWidestColumn = 4000;
constexpr float kSmallestPane = 0.14F;

}  // namespace

Layout::Layout(std::size_t stage_count, const std::vector<std::size_t>& open_stages)
    : columns_(stage_count), current_stage_(open_stages.empty() ? 0 : open_stages.front()) {
  for (const std::size_t stage : open_stages) set_folded(stage, false);
}

float Layout::position(Divider divider) const {
  return positions_.at(static_cast<std::size_t>(divider));
}

void Layout::move_divider(Divider divider, float fraction) {
  const float before = divider == Divider::AfterInput ? position(Divider::AfterSchema) : 0;
  const float after = divider == Divider::AfterSchema ? position(Divider::AfterInput) : 1;
  positions_.at(static_cast<std::size_t>(divider)) =
      std::max(before + kSmallestPane, std::min(fraction, after - kSmallestPane));
}

std::vector<float> Layout::column_widths(const std::vector<bool>& shown, float available,
                                         float text_scale) const {
  float sharing = 0;
  for (std::size_t stage = 0; stage < columns_.size(); ++stage) {
    if (!shown[stage]) continue;
    available -= columns_[stage].width.value_or(0);
    if (!columns_[stage].width) ++sharing;
  }
  const float share = std::max(kReadableColumn * text_scale, available / std::max(sharing, 1.0F));
  std::vector<float> widths(columns_.size());
  for (std::size_t stage = 0; stage < columns_.size(); ++stage)
    if (shown[stage]) widths[stage] = columns_[stage].width.value_or(share);
  return widths;
}

void Layout::set_all_folded(bool folded) {
  for (StageColumn& column : columns_) column.folded = folded;
}

void Layout::resize_column(std::size_t stage, float width) {
  columns_.at(stage).width = std::clamp(width, kNarrowestColumn, kWidestColumn);
}

void Layout::rearrange(const std::vector<std::optional<std::size_t>>& old_places) {
  std::vector<StageColumn> columns;
  std::size_t current = std::min(current_stage_, old_places.size() - 1);
  for (const std::optional<std::size_t> old : old_places) {
    if (old == current_stage_) current = columns.size();
    columns.push_back(old ? columns_.at(*old) : StageColumn{});
  }
  columns_ = std::move(columns);
  current_stage_ = current;
}

void Layout::show_first_open_stage() {
  const auto open = std::ranges::find(columns_, false, &StageColumn::folded);
  if (open != columns_.end()) show_stage(static_cast<std::size_t>(open - columns_.begin()));
}

void Layout::show_stage(std::size_t stage) {
  set_folded(stage, false);
  current_stage_ = stage;
  ++reveal_count_;
}

}  // namespace kumiko::ui
