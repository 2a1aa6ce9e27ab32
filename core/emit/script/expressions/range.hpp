#pragma once

#include <cstdint>
#include <limits>

#include "core/kernels/function.hpp"

namespace kumiko::emit::script {

/// A range holds the bounds of an integer, which let a check be left out. A bound beyond 2^53 is
/// infinite, so those that are left are exact.
struct Range {
  static constexpr double kLargestExact = 0x1p53 - 1;
  static constexpr double kUnbounded = std::numeric_limits<double>::infinity();

  double low = -kUnbounded;
  double high = kUnbounded;

  static Range between(double low, double high);
  static Range only(std::int64_t value);
  /// The range of a length or a count. No run lasts long enough to count further.
  static Range count() { return {0, 0x1p44}; }

  bool is_exact() const { return low >= -kLargestExact && high <= kLargestExact; }
  bool has_zero() const { return low <= 0 && high >= 0; }
};

Range either(const Range& a, const Range& b);
/// Gives the range of `a function b`, or of `function(a)`.
Range range_of(Function function, const Range& a, const Range& b);

}  // namespace kumiko::emit::script
