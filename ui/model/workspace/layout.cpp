#include "ui/model/workspace/layout.hpp"

#include <algorithm>
#include <tuple>

namespace kumiko::ui {
namespace {

constexpr float kWidestColumn = 4000;
constexpr float kSmallestPane = 0.14F;

}  // namespace

float Layout::position(Divider divider) const {
  return positions_.at(static_cast<std::size_t>(divider));
}

void Layout::move_divider(Divider divider, float fraction) {
  const float before = divider == Divider::AfterInput ? position(Divider::AfterSchema) : 0;
  const float after = divider == Divider::AfterSchema ? position(Divider::AfterInput) : 1;
  positions_.at(static_cast<std::size_t>(divider)) =
      std::max(before + kSmallestPane, std::min(fraction, after - kSmallestPane));
}

void Layout::set_open(std::size_t stage, bool is_open) {
  columns_.at(stage).is_open = is_open;
  columns_[stage].is_kept = columns_[stage].is_kept && is_open;
}

void Layout::set_all_open(bool is_open) {
  for (std::size_t stage = 0; stage < columns_.size(); ++stage) set_open(stage, is_open);
}

void Layout::set_kept(std::size_t stage, bool is_kept) {
  columns_.at(stage).is_kept = is_kept;
  columns_[stage].is_open = true;
}

void Layout::resize_column(std::size_t stage, float width) {
  columns_.at(stage).width = std::clamp(width, kNarrowestColumn, kWidestColumn);
}

void Layout::rearrange(const std::vector<std::optional<std::size_t>>& old_places) {
  std::vector<StageColumn> columns;
  columns.reserve(old_places.size());
  for (const std::optional<std::size_t> old : old_places)
    columns.push_back(old ? columns_.at(*old) : StageColumn{});
  columns_ = std::move(columns);
  const bool was_open = std::ranges::any_of(columns_, &StageColumn::is_open);
  for (std::size_t* stage : {&chosen_stage_, &current_stage_}) {
    const auto place = std::ranges::find(old_places, std::optional(*stage));
    // In place of a stage that has gone, the one before it is shown.
    *stage = place != old_places.end() ? static_cast<std::size_t>(place - old_places.begin())
                                       : std::clamp<std::size_t>(*stage, 1, columns_.size()) - 1;
  }
  if (!was_open) columns_[chosen_stage_].is_open = true;
}

void Layout::choose_stage(std::size_t stage) {
  for (StageColumn& column : columns_) column.is_open = column.is_kept;
  shows_earlier = true;
  choose_among_open(stage);
}

void Layout::choose_among_open(std::size_t stage) {
  set_open(stage, true);
  chosen_stage_ = stage;
  reveal_stage(stage);
}

void Layout::reveal_stage(std::size_t stage) {
  current_stage_ = stage;
  ++reveal_count_;
}

bool Layout::operator==(const Layout& other) const {
  const auto parts = [](const Layout& layout) {
    return std::tie(layout.arrangement, layout.maximized, layout.shows_input, layout.shows_earlier,
                    layout.positions_, layout.columns_, layout.chosen_stage_);
  };
  return parts(*this) == parts(other);
}

}  // namespace kumiko::ui
