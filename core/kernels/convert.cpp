#include "core/kernels/convert.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/base/ascii.hpp"
#include "core/kernels/compare.hpp"
#include "core/kernels/number_text.hpp"
#include "core/kernels/run_error.hpp"
#include "core/kernels/value_text.hpp"

namespace kumiko {
namespace {

constexpr std::string_view kWhiteSpace = " \t\n\v\f\r";

/// Rewrites a string that is wholly a number in the form that `Decimal::parse` reads.
std::optional<std::string> number_in(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kWhiteSpace), text.size()));
  text = text.substr(0, text.find_last_not_of(kWhiteSpace) + 1);
  std::string number;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool follows_digit = i > 0 && is_digit(text[i - 1]);
    if (text[i] == '_' && follows_digit && i + 1 < text.size() && is_digit(text[i + 1])) continue;
    if (text[i] == '.' && !follows_digit) number += '0';
    number += text[i];
  }
  return Decimal::is_well_formed(number) ? std::optional(number) : std::nullopt;
}

Value not_a_number(Function function, const Value& text, const Span& site) {
  return fault_of(function,
                  "cannot read " + describe(text) +
                      ": it must be wholly a number, such as \"1250.75\", with no commas or units",
                  site);
}

Value decimal_from_text(Function function, const Value& text, const Span& site) {
  const std::optional<std::string> number = number_in(text.as_string());
  if (!number) return not_a_number(function, text, site);
  const std::optional<Decimal> decimal = Decimal::parse(*number);
  // However many digits a fraction has, cutting it gives 0.
  if (!decimal && function == Function::ToInteger && std::abs(parse_float(*number)) < 1)
    return Value::decimal(Decimal());
  return decimal ? Value::decimal(*decimal) : decimal_size_fault(site);
}

Value no_such_integer(const Value& value, const Span& site) {
  return fault_at(site, describe(value) + " does not fit a 64-bit integer");
}

/// Unlike `to_decimal`, this lets an infinity through, since it may be only a bound.
Value promote_to_decimal(const Value& number, const Span& site) {
  if (number.is(ValueKind::Integer)) return Value::decimal(Decimal(number.as_integer()));
  if (number.is(ValueKind::Decimal)) return number;
  if (const auto decimal = Decimal::from_float(number.as_float())) return Value::decimal(*decimal);
  return fault_at(site, "the float NaN cannot become a decimal");
}

}  // namespace

Value convert(const Value& value, TypeKind target, const Span& site) {
  if (!value.is_number()) return value;
  if (target == TypeKind::Float) return to_float(value, site);
  if (target == TypeKind::Decimal) return promote_to_decimal(value, site);
  if (target != TypeKind::Integer || value.is(ValueKind::Integer)) return value;
  // No schema narrows a number, but LIR text that is run without one may read `4.0` untyped.
  Value whole = to_integer(value, site);
  if (whole.is(ValueKind::Fault) || equal(whole, value)) return whole;
  return fault_at(site, describe(value) + " is not an integer");
}

Value to_integer(const Value& value, const Span& site) {
  switch (value.kind()) {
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
    case ValueKind::String:
      return to_integer(decimal_from_text(Function::ToInteger, value, site), site);
    default: return unusable_argument(Function::ToInteger, value, site);
  }
}

Value to_float(const Value& value, const Span& site) {
  switch (value.kind()) {
    case ValueKind::Integer: return Value::floating(static_cast<double>(value.as_integer()));
    case ValueKind::Float: return value;
    case ValueKind::Decimal: return Value::floating(value.as_decimal().to_float());
    case ValueKind::String: {
      const std::optional<std::string> number = number_in(value.as_string());
      if (!number) return not_a_number(Function::ToFloat, value, site);
      return Value::floating(parse_float(*number));
    }
    default: return unusable_argument(Function::ToFloat, value, site);
  }
}

Value to_decimal(const Value& value, const Span& site) {
  if (value.is(ValueKind::String)) return decimal_from_text(Function::ToDecimal, value, site);
  if (!value.is_number()) return unusable_argument(Function::ToDecimal, value, site);
  const Value decimal = promote_to_decimal(value, site);
  return decimal.has_infinite_decimal() ? infinity_fault(Function::ToDecimal, value, site)
                                        : decimal;
}

Value to_string(const Value& value, const Span& site) {
  if (value.is(ValueKind::String)) return value;
  if (value.is(ValueKind::Null)) return Value::string("");
  if (value.is_number() && value.has_infinite_decimal())
    return infinity_fault(Function::ToString, value, site);
  if (value.is_number() || value.is(ValueKind::Boolean)) return Value::string(literal_text(value));
  return unusable_argument(Function::ToString, value, site);
}

}  // namespace kumiko
