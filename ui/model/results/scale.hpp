#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

// A scale is the range and the ticks of a plot's axis.

namespace kumiko::ui {

/// The smallest and the greatest of some finite numbers.
struct Extent {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  [[nodiscard]] bool empty() const { return low > high; }
  void add(double value) {
    if (!std::isfinite(value)) return;
    low = std::min(low, value);
    high = std::max(high, value);
  }
  /// From 0 at `low` to 1 at `high`. Halving keeps the widest extents from overflowing.
  [[nodiscard]] double fraction(double value) const {
    return high > low ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5;
  }
};

struct Tick {
  double value;
  std::string label;
};

/// An axis of a plot, which ends on round numbers.
struct Scale {
  Extent extent;
  std::vector<Tick> ticks;
};

Scale scale_for(Extent values, int most_ticks, bool is_whole);

}  // namespace kumiko::ui
