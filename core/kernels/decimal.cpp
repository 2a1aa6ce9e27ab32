#include "core/kernels/decimal.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <limits>

#include "core/base/limits.hpp"
#include "core/kernels/number_text.hpp"

namespace kumiko {
namespace {

using Big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                          boost::multiprecision::et_off>;

constexpr std::int64_t kMaxDigits = limits::kDecimalDigits;
constexpr std::int64_t kQuotientDigits = 34;
constexpr std::int64_t kSmallDigits = 18;  // So many digits always fit 64 bits.

Big ten_to(std::int64_t power) { return pow(Big(10), static_cast<unsigned>(power)); }

std::int64_t small_ten_to(std::int64_t power) {
  std::int64_t result = 1;
  while (power-- > 0) result *= 10;
  return result;
}

/// Never too many, and at most one too few.
std::int64_t estimate_digits(const Big& number) {
  if (number == 0) return 1;
  return static_cast<std::int64_t>(static_cast<double>(msb(abs(number))) * 0.30102999) + 1;
}

std::int64_t count_digits(const Big& number) {
  const std::int64_t estimate = estimate_digits(number);
  return abs(number) >= ten_to(estimate) ? estimate + 1 : estimate;
}

/// The number of digits in the plain form, not counting a zero before the point.
std::int64_t plain_digits(std::int64_t coefficient_digits, std::int64_t exponent) {
  return exponent >= 0 ? coefficient_digits + exponent : std::max(coefficient_digits, -exponent);
}

bool fits_64_bits(const Big& number) {
  return number >= std::numeric_limits<std::int64_t>::min() &&
         number <= std::numeric_limits<std::int64_t>::max();
}

struct WrittenDecimal {
  bool negative = false;
  std::string digits;
  std::int64_t exponent = 0;
};

std::optional<WrittenDecimal> split(std::string_view text) {
  const auto take = [&](std::string_view any_of) {
    const bool found = !text.empty() && any_of.find(text.front()) != std::string_view::npos;
    if (found) text.remove_prefix(1);
    return found;
  };
  const auto take_sign = [&] { return !take("+") && take("-"); };
  const auto take_digits = [&] {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
  };

  WrittenDecimal written{.negative = take_sign(), .digits = std::string(take_digits())};
  if (written.digits.empty()) return std::nullopt;
  if (take(".")) {
    const std::string_view fraction = take_digits();
    if (fraction.empty()) return std::nullopt;
    written.digits += fraction;
    written.exponent = -static_cast<std::int64_t>(fraction.size());
  }
  if (take("eE")) {
    const bool negative = take_sign();
    const std::string_view digits = take_digits();
    if (digits.empty()) return std::nullopt;
    constexpr std::int64_t kFarTooLarge = std::int64_t{1} << 40;
    std::int64_t power = 0;
    for (const char digit : digits) power = std::min(power * 10 + (digit - '0'), kFarTooLarge);
    written.exponent += negative ? -power : power;
  }
  if (!text.empty()) return std::nullopt;
  return written;
}

}  // namespace

struct Decimal::Wide {
  Big coefficient;
  std::int64_t exponent = 0;

  Big at_exponent(std::int64_t smaller) const {
    return smaller == exponent ? coefficient : coefficient * ten_to(exponent - smaller);
  }
  void drop_trailing_zeros() {
    for (const std::int64_t step : {kSmallDigits, std::int64_t{1}}) {
      const std::int64_t divisor = small_ten_to(step);
      while (coefficient != 0 && coefficient % divisor == 0) {
        coefficient /= divisor;
        exponent += step;
      }
    }
  }
};

Decimal::Wide Decimal::wide() const { return wide_ ? *wide_ : Wide{small_, exponent_}; }

std::optional<Decimal> Decimal::from_wide(Wide wide) {
  if (wide.coefficient == 0) return Decimal();
  wide.drop_trailing_zeros();
  if (plain_digits(estimate_digits(wide.coefficient) + 1, wide.exponent) > kMaxDigits &&
      plain_digits(count_digits(wide.coefficient), wide.exponent) > kMaxDigits)
    return std::nullopt;
  Decimal result;
  result.exponent_ = static_cast<std::int32_t>(wide.exponent);
  if (fits_64_bits(wide.coefficient)) {
    result.small_ = wide.coefficient.convert_to<std::int64_t>();
  } else {
    result.wide_ = std::make_shared<const Wide>(std::move(wide));
  }
  return result;
}

std::optional<Decimal> Decimal::from_small(std::int64_t coefficient, std::int64_t exponent) {
  if (plain_digits(kSmallDigits + 1, exponent) > kMaxDigits)
    return from_wide({coefficient, exponent});
  Decimal result(coefficient);
  result.exponent_ = static_cast<std::int32_t>(exponent);
  return result;
}

bool Decimal::align_small(const Decimal& a, const Decimal& b, std::int64_t& a_out,
                          std::int64_t& b_out) {
  if (a.wide_ || b.wide_ || std::abs(a.exponent_ - b.exponent_) > kSmallDigits) return false;
  const std::int64_t exponent = std::min(a.exponent_, b.exponent_);
  return !__builtin_mul_overflow(a.small_, small_ten_to(a.exponent_ - exponent), &a_out) &&
         !__builtin_mul_overflow(b.small_, small_ten_to(b.exponent_ - exponent), &b_out);
}

bool Decimal::is_well_formed(std::string_view text) { return split(text).has_value(); }

std::optional<Decimal> Decimal::parse(std::string_view text) {
  const std::optional<WrittenDecimal> written = split(text);
  if (!written) return std::nullopt;
  const std::size_t first = written->digits.find_first_not_of('0');
  if (first == std::string::npos) return Decimal();
  const std::size_t end = written->digits.find_last_not_of('0') + 1;
  const std::string digits = written->digits.substr(first, end - first);
  const auto count = static_cast<std::int64_t>(digits.size());
  const std::int64_t exponent =
      written->exponent + static_cast<std::int64_t>(written->digits.size() - end);
  if (plain_digits(count, exponent) > kMaxDigits) return std::nullopt;
  const int sign = written->negative ? -1 : 1;
  if (count > kSmallDigits) return from_wide({Big(digits.c_str()) * sign, exponent});
  std::int64_t coefficient = 0;
  for (const char digit : digits) coefficient = coefficient * 10 + (digit - '0');
  return from_small(coefficient * sign, exponent);
}

std::optional<Decimal> Decimal::from_float(double value) { return parse(float_text(value)); }

std::optional<Decimal> Decimal::add(const Decimal& a, const Decimal& b) {
  const std::int64_t exponent = std::min(a.exponent_, b.exponent_);
  std::int64_t x = 0;
  std::int64_t y = 0;
  if (align_small(a, b, x, y) && !__builtin_add_overflow(x, y, &x)) return from_small(x, exponent);
  return from_wide({a.wide().at_exponent(exponent) + b.wide().at_exponent(exponent), exponent});
}

std::optional<Decimal> Decimal::subtract(const Decimal& a, const Decimal& b) {
  return add(a, b.negated());
}

std::optional<Decimal> Decimal::multiply(const Decimal& a, const Decimal& b) {
  const std::int64_t exponent = a.exponent_ + b.exponent_;
  std::int64_t product = 0;
  if (!a.wide_ && !b.wide_ && !__builtin_mul_overflow(a.small_, b.small_, &product))
    return from_small(product, exponent);
  return from_wide({a.wide().coefficient * b.wide().coefficient, exponent});
}

std::optional<Decimal> Decimal::divide(const Decimal& a, const Decimal& b) {
  if (a.sign() == 0) return Decimal();
  const Big dividend = abs(a.wide().coefficient);
  const Big divisor = abs(b.wide().coefficient);
  // Divide with at least one digit to spare; the remainder then only breaks ties.
  const std::int64_t scale = std::max<std::int64_t>(
      0, kQuotientDigits + 2 + estimate_digits(divisor) - estimate_digits(dividend));
  Big quotient;
  Big remainder;
  divide_qr(dividend * ten_to(scale), divisor, quotient, remainder);

  const std::int64_t spare = count_digits(quotient) - kQuotientDigits;
  const Big unit = ten_to(spare);
  Big kept;
  Big dropped;
  divide_qr(quotient, unit, kept, dropped);
  const int against_half = (dropped * 2).compare(unit);
  if (against_half > 0 || (against_half == 0 && (remainder != 0 || bit_test(kept, 0)))) ++kept;
  return from_wide({kept * (a.sign() * b.sign()), a.exponent_ - b.exponent_ - scale + spare});
}

std::optional<Decimal> Decimal::modulo(const Decimal& a, const Decimal& b) {
  const std::int64_t exponent = std::min(a.exponent_, b.exponent_);
  const Big divisor = b.wide().at_exponent(exponent);
  Big rest = a.wide().at_exponent(exponent) % divisor;
  if (rest != 0 && rest.sign() != divisor.sign()) rest += divisor;
  return from_wide({rest, exponent});
}

std::optional<Decimal> Decimal::power(const Decimal& base, std::uint64_t exponent) {
  std::optional<Decimal> result = Decimal(1);
  std::optional<Decimal> square = base;
  while (result && square) {
    if (exponent % 2 == 1) result = multiply(*result, *square);
    exponent /= 2;
    if (exponent == 0) return result;
    square = multiply(*square, *square);
  }
  return std::nullopt;
}

std::size_t Decimal::wide_bytes() const {
  if (!wide_) return 0;
  // Counted in bits and not in limbs, whose size differs between targets.
  constexpr std::size_t kOverhead = 64;
  return kOverhead + msb(abs(wide_->coefficient)) / 8;
}

int Decimal::sign() const {
  if (wide_) return wide_->coefficient.sign();
  return static_cast<int>(small_ > 0) - static_cast<int>(small_ < 0);
}

Decimal Decimal::negated() const {
  Decimal result = *this;
  if (wide_ || __builtin_sub_overflow(0, small_, &result.small_))
    result.wide_ = std::make_shared<const Wide>(Wide{-wide().coefficient, exponent_});
  return result;
}

std::optional<std::int64_t> Decimal::to_integer() const {
  if (!wide_ && exponent_ <= 0)
    return -exponent_ > kSmallDigits ? 0 : small_ / small_ten_to(-exponent_);
  const Big whole =
      exponent_ >= 0 ? wide().at_exponent(0) : wide().coefficient / ten_to(-exponent_);
  if (!fits_64_bits(whole)) return std::nullopt;
  return whole.convert_to<std::int64_t>();
}

double Decimal::to_float() const { return parse_float(text()); }

std::string Decimal::text() const {
  if (sign() == 0) return "0";
  std::string digits = wide_ ? wide_->coefficient.str() : std::to_string(small_);
  if (sign() < 0) digits.erase(0, 1);
  if (exponent_ >= 0) {
    digits.append(static_cast<std::size_t>(exponent_), '0');
  } else {
    const auto places = static_cast<std::size_t>(-exponent_);
    if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
    digits.insert(digits.size() - places, 1, '.');
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.back() == '.') digits.pop_back();
  }
  return sign() < 0 ? "-" + digits : digits;
}

std::strong_ordering operator<=>(const Decimal& a, const Decimal& b) {
  std::int64_t x = 0;
  std::int64_t y = 0;
  if (Decimal::align_small(a, b, x, y)) return x <=> y;
  const std::int64_t exponent = std::min(a.exponent_, b.exponent_);
  return a.wide().at_exponent(exponent).compare(b.wide().at_exponent(exponent)) <=> 0;
}

}  // namespace kumiko
