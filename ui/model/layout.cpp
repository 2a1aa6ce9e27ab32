#include "ui/model/layout.hpp"

#include <algorithm>

namespace kumiko::ui {
namespace {

/// Sizes at which the font's characters are close to a whole number of pixels wide.
constexpr std::array<float, 8> kTextSizes{13, 15, 17, 20, 22, 26, 31, 37};
constexpr int kUsualTextSize = 2;
constexpr float kSmallestPane = 0.14F;

}  // namespace

Layout::Layout(std::size_t stage_count, const std::vector<std::size_t>& open_stages)
    : columns_(stage_count), current_stage_(open_stages.empty() ? 0 : open_stages.front()) {
  for (const std::size_t stage : open_stages) set_folded(stage, false);
}

void Layout::toggle_theme() { chosen_theme_ = theme() == Theme::Dark ? Theme::Light : Theme::Dark; }

float Layout::text_size() const { return kTextSizes.at(kUsualTextSize + text_size_step_); }

bool Layout::can_change_text_size(int steps) const {
  const int index = kUsualTextSize + text_size_step_ + steps;
  return index >= 0 && index < static_cast<int>(kTextSizes.size());
}

void Layout::change_text_size(int steps) {
  if (can_change_text_size(steps)) text_size_step_ += steps;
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

std::vector<float> Layout::column_widths(float available) const {
  float sharing = 0;
  for (const StageColumn& column : columns_) {
    available -= column.folded ? kSpineWidth : column.width.value_or(0);
    if (!column.folded && !column.width) ++sharing;
  }
  const float readable = kReadableColumn * text_size() / kTextSizes[kUsualTextSize];
  const float share = std::max(readable, available / std::max(sharing, 1.0F));
  std::vector<float> widths;
  widths.reserve(columns_.size());
  for (const StageColumn& column : columns_) {
    widths.push_back(column.folded ? kSpineWidth : column.width.value_or(share));
  }
  return widths;
}

bool Layout::all_unfolded() const {
  return std::none_of(columns_.begin(), columns_.end(),
                      [](const StageColumn& column) { return column.folded; });
}

void Layout::set_all_folded(bool folded) {
  for (StageColumn& column : columns_) column.folded = folded;
}

void Layout::resize_column(std::size_t stage, float width) {
  columns_.at(stage).width = std::max(width, kNarrowestColumn);
}

void Layout::show_stage(std::size_t stage) {
  set_folded(stage, false);
  current_stage_ = stage;
  ++reveal_count_;
}

}  // namespace kumiko::ui
