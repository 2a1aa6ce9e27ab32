#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/kernels/number_text.hpp"

namespace kumiko::input {

/// A JSON number, with what the scanner learnt while it passed over the digits.
struct JsonNumber {
  /// This many digits always fit 64 signed bits.
  static constexpr std::size_t kSafeDigits = 18;

  std::string_view text;
  std::uint64_t digits = 0;  ///< As one whole number, without the point. Valid if `is_short`.
  std::size_t places = 0;    ///< How many of them follow the point.
  bool is_negative = false;
  bool has_exponent = false;
  bool is_short = false;  ///< It has at most `kSafeDigits` digits, and no exponent.

  bool is_written_as_integer() const { return places == 0 && !has_exponent; }
  bool is_whole() const;

  /// Nothing unless it is whole and fits. No float is involved, so large numbers stay exact.
  std::optional<std::int64_t> to_integer() const {
    if (!is_short || places > 0) return to_integer_from_text();
    const auto magnitude = static_cast<std::int64_t>(digits);
    return is_negative ? -magnitude : magnitude;
  }

  double to_float() const {
    static constexpr std::array<double, kSafeDigits + 1> kPowersOfTen{
        1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
        1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};
    if (!is_short || digits > std::uint64_t{1} << 53) return parse_float(text);
    // Both sides are exact doubles, so the one rounding of the division is the right one.
    const double magnitude =
        static_cast<double>(static_cast<std::int64_t>(digits)) / kPowersOfTen[places];
    return is_negative ? -magnitude : magnitude;
  }

 private:
  std::optional<std::int64_t> to_integer_from_text() const;
};

}  // namespace kumiko::input
