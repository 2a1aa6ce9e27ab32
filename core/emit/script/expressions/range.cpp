#include "core/emit/script/expressions/range.hpp"

#include <algorithm>

namespace kumiko::emit::script {

Range Range::between(double low, double high) {
  Range range;
  if (low >= -kLargestExact) range.low = std::min(low, kLargestExact);
  if (high <= kLargestExact) range.high = std::max(high, -kLargestExact);
  return range;
}

Range Range::only(std::int64_t value) {
  return between(static_cast<double>(value), static_cast<double>(value));
}

Range either(const Range& a, const Range& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

Range range_of(Function function, const Range& a, const Range& b) {
  switch (function) {
    case Function::Add: return Range::between(a.low + b.low, a.high + b.high);
    case Function::Sub: return Range::between(a.low - b.high, a.high - b.low);
    case Function::Abs: return {0, std::max(-a.low, a.high)};
    case Function::Mod: return {std::min(b.low + 1, 0.0), std::max(b.high - 1, 0.0)};
    case Function::Mul: {
      if (!a.is_exact() || !b.is_exact()) return {};
      const auto [low, high] =
          std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
      return Range::between(low, high);
    }
    default: return {};
  }
}

}  // namespace kumiko::emit::script
