#include "ui/model/results/scale.hpp"

#include <fmt/format.h>

namespace kumiko::ui {

Scale scale_for(Extent values, int most_ticks, bool is_whole) {
  if (values.empty()) values = {0, 1};
  const double size = std::max(std::abs(values.low), std::abs(values.high));
  // Values that are equal, or differ only in their last digits, get some room around them.
  if (values.high / 2 - values.low / 2 <= size * 1e-13 + 1e-300) {
    const double room = size > 1e-290 ? size / 10 : 1;
    values.add(values.low - room);
    values.add(values.high + room);
  }
  const double rough = (values.high / 2 - values.low / 2) / std::max(most_ticks - 1, 2) * 2;
  double step = std::pow(10.0, std::floor(std::log10(rough)));
  step *= rough <= step ? 1 : rough <= 2 * step ? 2 : rough <= 5 * step ? 5 : 10;
  if (is_whole) step = std::max(step, 1.0);

  const int places = std::max(0, -static_cast<int>(std::floor(std::log10(step))));
  const int digits = 1 + static_cast<int>(std::ceil(std::log10(std::max(size, step) / step)));
  const bool is_plain = places <= 6 && size < 1e9;
  const double first = std::floor(values.low / step);
  const auto count =
      static_cast<int>(std::isfinite(step) ? std::ceil(values.high / step) - first : -1);
  Scale scale{values};
  for (int i = 0; i <= count; ++i) {
    const double value = (first + i) * step + 0.0;  // Adding zero turns -0 into 0.
    if (!std::isfinite(value)) continue;
    scale.extent.add(value);
    scale.ticks.push_back({value, is_plain ? fmt::format("{:.{}f}", value, places)
                                           : fmt::format("{:.{}g}", value, digits)});
  }
  return scale;
}

}  // namespace kumiko::ui
