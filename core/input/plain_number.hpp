#pragma once

#include "core/base/ascii.hpp"
#include "core/input/json_number.hpp"
#include "core/input/word_scan.hpp"
#include "core/kernels/decimal.hpp"

// These read the usual kind of number quickly. They give its end, or null for anything unusual,
// which the reader then judges. A word of text after the number must be readable.
namespace kumiko::input {

/// Appends up to sixteen digits to `value`.
inline const char* take_digits(const char* at, std::uint64_t& value) {
  const word::Word first = word::load(at);
  const int count = word::leading_digits(first);
  if (count == 0) return nullptr;
  value = word::with_digits(value, first, count);
  if (count < word::kBytes) return at + count;
  const word::Word second = word::load(at + count);
  const int more = word::leading_digits(second);
  if (more > 0) value = word::with_digits(value, second, more);
  return at + count + more;
}

inline const char* take_number(const char* first, JsonNumber& number) {
  number.is_negative = *first == '-';
  const char* digits = first + (number.is_negative ? 1 : 0);
  const char* at = take_digits(digits, number.digits);
  if (at == nullptr) return nullptr;
  const auto whole = static_cast<std::size_t>(at - digits);
  if (whole > 1 && *digits == '0') return nullptr;
  if (*at == '.') {
    const char* point = at;
    at = take_digits(point + 1, number.digits);
    if (at == nullptr) return nullptr;
    number.places = static_cast<std::size_t>(at - point - 1);
  }
  number.is_short = whole + number.places <= JsonNumber::kSafeDigits;
  number.text = {first, at};
  return is_digit(*at) || (*at | 0x20) == 'e' ? nullptr : at;
}

/// The digits go into the upper seven bytes of `value`, and the count of places into the lowest.
/// Tells whether they fit.
inline bool pack_decimal(const JsonNumber& number, std::uint64_t& value) {
  value = (number.is_negative ? 0 - number.digits : number.digits) << 8 | number.places;
  return number.is_short && number.digits >> 55 == 0;
}

inline const char* take_decimal(const char* first, std::uint64_t& value) {
  JsonNumber number;
  const char* end = take_number(first, number);
  return pack_decimal(number, value) ? end : nullptr;
}

inline Decimal decimal_of(std::uint64_t value) {
  Decimal::Small parts{static_cast<std::int64_t>(value) >> 8,
                       -static_cast<std::int32_t>(value & 0xFF)};
  // Trailing zeros would take room from a product, but a few are not worth a branch.
  constexpr std::int32_t kHarmlessPlaces = 4;
  for (; parts.exponent < -kHarmlessPlaces && parts.coefficient % 10 == 0; ++parts.exponent)
    parts.coefficient /= 10;
  return Decimal(parts);
}

}  // namespace kumiko::input
