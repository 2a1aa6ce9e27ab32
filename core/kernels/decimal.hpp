#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace kumiko {

/// An exact number: a whole coefficient times a power of ten. A coefficient that fits 64 bits needs
/// no allocation. Operations give nothing when the result would pass `limits::kDecimalDigits`.
class Decimal {
 public:
  Decimal() = default;
  explicit Decimal(std::int64_t whole) : small_(whole) {}

  /// The parts of a decimal that needs no allocation, for those who store it more tightly.
  struct Small {
    std::int64_t coefficient;
    std::int32_t exponent;
  };
  explicit Decimal(Small parts) : small_(parts.coefficient), exponent_(parts.exponent) {}
  std::optional<Small> small() const {
    return wide_ ? std::nullopt : std::optional(Small{small_, exponent_});
  }
  /// The memory that it has allocated.
  std::size_t wide_bytes() const;

  /// Whether the text has the form `[+-]digits[.digits][e[+-]digits]`.
  static bool is_well_formed(std::string_view text);
  /// Nothing if the text is not well formed or has too many digits.
  static std::optional<Decimal> parse(std::string_view text);
  /// The decimal of a float's shortest round-trip digits; nothing if it is not finite.
  static std::optional<Decimal> from_float(double value);

  static std::optional<Decimal> add(const Decimal& a, const Decimal& b);
  static std::optional<Decimal> subtract(const Decimal& a, const Decimal& b);
  static std::optional<Decimal> multiply(const Decimal& a, const Decimal& b);
  /// Rounds to 34 significant digits, ties to even. `b` must not be zero.
  static std::optional<Decimal> divide(const Decimal& a, const Decimal& b);
  /// Takes the sign of `b`, which must not be zero.
  static std::optional<Decimal> modulo(const Decimal& a, const Decimal& b);
  static std::optional<Decimal> power(const Decimal& base, std::uint64_t exponent);

  int sign() const;
  Decimal negated() const;
  /// Cuts toward zero; nothing if the result does not fit.
  std::optional<std::int64_t> to_integer() const;
  double to_float() const;
  /// The shortest plain form: "12.5", "300", "-0.004".
  std::string text() const;

  friend std::strong_ordering operator<=>(const Decimal& a, const Decimal& b);
  friend bool operator==(const Decimal& a, const Decimal& b) { return std::is_eq(a <=> b); }

 private:
  struct Wide;
  Wide wide() const;
  static std::optional<Decimal> from_wide(Wide wide);
  static std::optional<Decimal> from_small(std::int64_t coefficient, std::int64_t exponent);
  /// Both coefficients at the smaller exponent, if they fit 64 bits there.
  static bool align_small(const Decimal& a, const Decimal& b, std::int64_t& a_out,
                          std::int64_t& b_out);

  std::int64_t small_ = 0;  ///< The coefficient, unless `wide_` is set.
  std::int32_t exponent_ = 0;
  std::shared_ptr<const Wide> wide_;
};

}  // namespace kumiko
