#include "core/columnar/view.hpp"

namespace kumiko::columnar {
namespace {

bool picks_in_order(const std::vector<int>& picks) {
  for (std::size_t i = 0; i < picks.size(); ++i)
    if (picks[i] != static_cast<int>(i)) return false;
  return true;
}

/// Adds a step. Two projections in a row become one, and one that changes nothing is left out.
void append(View& view, ViewStep step) {
  if (!step.is_shift() && !view.is_identity() && !view.steps.back().is_shift()) {
    for (int& pick : step.picks) pick = view.steps.back().picks[pick];
    view.steps.pop_back();
    view.to = view.is_identity() ? view.from : view.steps.back().space;
  }
  if (!step.is_shift() && step.space == view.to && picks_in_order(step.picks)) return;
  if (step.is_shift()) ++view.shifts;
  view.to = step.space;
  view.steps.push_back(std::move(step));
}

}  // namespace

ViewId Views::projection(SpaceId from, SpaceId to, std::vector<int> picks) {
  View view{.from = from, .to = from};
  append(view, {.space = to, .picks = std::move(picks)});
  return intern(std::move(view));
}

ViewId Views::shift(SpaceId space, const Shift& shift) {
  View view{.from = space, .to = space};
  if (shift.offset != 0) append(view, {.space = space, .shift = shift});
  return intern(std::move(view));
}

ViewId Views::compose(ViewId first, ViewId second) {
  View view = views_[first];
  for (const ViewStep& step : views_[second].steps) append(view, step);
  return intern(std::move(view));
}

ViewId Views::intern(View view) {
  const auto [entry, is_new] = known_.try_emplace(view);
  if (is_new) entry->second = views_.add(std::move(view));
  return entry->second;
}

}  // namespace kumiko::columnar
