#include "core/kernels/convert.hpp"

#include <charconv>

#include "core/kernels/compare.hpp"
#include "core/kernels/number_text.hpp"
#include "core/kernels/run_error.hpp"
#include "core/kernels/value_text.hpp"

namespace kumiko {
namespace {

constexpr std::string_view kWhiteSpace = " \t\n\v\f\r";

/// Reads as much of a number as a string starts with, and ignores the rest.
class NumberPrefix {
 public:
  explicit NumberPrefix(std::string_view text)
      : text_(text), at_(std::min(text.find_first_not_of(kWhiteSpace), text.size())) {
    take_sign();
    take_digits();
  }

  void take_fraction_and_exponent() {
    if (peek(0) == '.' && is_digit(1)) {
      number_ += text_[at_++];
      take_digits();
    }
    const bool has_digits = number_.size() > (number_.starts_with('-') ? 1 : 0);
    if (has_digits && (peek(0) == 'e' || peek(0) == 'E') && is_digit(is_sign(1) ? 2 : 1)) {
      number_ += text_[at_++];
      take_sign();
      take_digits();
    }
  }

  const std::string& number() const { return number_; }

 private:
  char peek(std::size_t ahead) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  bool is_digit(std::size_t ahead) const { return peek(ahead) >= '0' && peek(ahead) <= '9'; }
  bool is_sign(std::size_t ahead) const { return peek(ahead) == '+' || peek(ahead) == '-'; }

  void take_sign() {
    if (peek(0) == '-') number_ += '-';
    if (is_sign(0)) ++at_;
  }
  void take_digits() {
    while (is_digit(0)) {
      number_ += text_[at_++];
      if (peek(0) == '_' && is_digit(1)) ++at_;
    }
  }

  std::string_view text_;
  std::size_t at_;
  std::string number_;
};

Value no_such_integer(const Value& value, const Span& site) {
  return fault_at(site, describe(value) + " does not fit a 64-bit integer");
}

Value decimal_from_text(const Value& value, const Span& site) {
  std::string_view text = value.as_string();
  text.remove_prefix(std::min(text.find_first_not_of(kWhiteSpace), text.size()));
  text = text.substr(0, text.find_last_not_of(kWhiteSpace) + 1);
  if (const auto decimal = Decimal::parse(text)) return Value::decimal(*decimal);
  if (Decimal::is_well_formed(text)) return decimal_size_fault(site);
  return fault_at(site, describe(value) + " is not a decimal number");
}

}  // namespace

Value convert(const Value& value, TypeKind target, const Span& site) {
  if (!value.is_number()) return value;
  if (target == TypeKind::Float) return to_float(value, site);
  if (target == TypeKind::Decimal) return to_decimal(value, site);
  if (target != TypeKind::Integer || value.is(ValueKind::Integer)) return value;
  // No schema narrows a number, but LIR text that is run without one may read `4.0` untyped.
  Value whole = to_integer(value, site);
  if (whole.is(ValueKind::Fault) || equal(whole, value)) return whole;
  return fault_at(site, describe(value) + " is not an integer");
}

Value to_integer(const Value& value, const Span& site) {
  switch (value.kind()) {
    case ValueKind::Null: return Value::integer(0);
    case ValueKind::Integer: return value;
    case ValueKind::Float: {
      const double number = value.as_float();
      if (number >= -0x1p63 && number < 0x1p63)
        return Value::integer(static_cast<std::int64_t>(number));
      return no_such_integer(value, site);
    }
    case ValueKind::Decimal: {
      const auto whole = value.as_decimal().to_integer();
      return whole ? Value::integer(*whole) : no_such_integer(value, site);
    }
    case ValueKind::String: {
      const NumberPrefix prefix(value.as_string());
      const std::string& digits = prefix.number();
      std::int64_t whole = 0;
      const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), whole);
      if (read.ec == std::errc::result_out_of_range) return no_such_integer(value, site);
      return Value::integer(whole);
    }
    default: return unusable_argument(Function::ToInteger, value, site);
  }
}

Value to_float(const Value& value, const Span& site) {
  switch (value.kind()) {
    case ValueKind::Null: return Value::floating(0.0);
    case ValueKind::Integer: return Value::floating(static_cast<double>(value.as_integer()));
    case ValueKind::Float: return value;
    case ValueKind::Decimal: return Value::floating(value.as_decimal().to_float());
    case ValueKind::String: {
      NumberPrefix prefix(value.as_string());
      prefix.take_fraction_and_exponent();
      return Value::floating(parse_float(prefix.number()));
    }
    default: return unusable_argument(Function::ToFloat, value, site);
  }
}

Value to_decimal(const Value& value, const Span& site) {
  switch (value.kind()) {
    case ValueKind::Integer: return Value::decimal(Decimal(value.as_integer()));
    case ValueKind::Float: {
      if (const auto exact = Decimal::from_float(value.as_float())) return Value::decimal(*exact);
      return fault_at(site, "the float " + literal_text(value) + " cannot become a decimal");
    }
    case ValueKind::Decimal: return value;
    case ValueKind::String: return decimal_from_text(value, site);
    default: return unusable_argument(Function::ToDecimal, value, site);
  }
}

Value to_string(const Value& value, const Span& site) {
  if (value.is(ValueKind::String)) return value;
  if (value.is(ValueKind::Null)) return Value::string("");
  if (value.is_number() || value.is(ValueKind::Boolean)) return Value::string(literal_text(value));
  return unusable_argument(Function::ToString, value, site);
}

}  // namespace kumiko
