#include "core/kernels/arithmetic.hpp"

#include <array>
#include <cmath>

#include "core/base/diagnostic.hpp"
#include "core/kernels/compare.hpp"
#include "core/kernels/convert.hpp"
#include "core/kernels/run_error.hpp"
#include "core/kernels/value_text.hpp"

namespace kumiko {
namespace {

Value modulo_by_zero(const Span& site) { return fault_at(site, "modulo by zero"); }

[[noreturn]] void no_such_arithmetic(Function function) {
  throw InternalError("no arithmetic of this type for " + std::string(info(function).id));
}

Value integer_power(std::int64_t base, std::int64_t exponent, const Span& site) {
  if (exponent < 0)
    return fault_at(site, "an integer to a negative power is no integer; make the base a float");
  std::int64_t result = 1;
  while (true) {
    if (exponent % 2 == 1 && __builtin_mul_overflow(result, base, &result)) break;
    exponent /= 2;
    if (exponent == 0) return Value::integer(result);
    if (__builtin_mul_overflow(base, base, &base)) break;
  }
  return overflow_fault(Function::Pow, site);
}

Value integer_arithmetic(Function function, std::int64_t a, std::int64_t b, const Span& site) {
  std::int64_t result = a;
  bool overflow = false;
  switch (function) {
    case Function::Add: overflow = __builtin_add_overflow(a, b, &result); break;
    case Function::Sub: overflow = __builtin_sub_overflow(a, b, &result); break;
    case Function::Mul: overflow = __builtin_mul_overflow(a, b, &result); break;
    case Function::Abs: overflow = a < 0 && __builtin_sub_overflow(0, a, &result); break;
    case Function::Mod: return b == 0 ? modulo_by_zero(site) : Value::integer(floored_modulo(a, b));
    case Function::Pow: return integer_power(a, b, site);
    default: no_such_arithmetic(function);
  }
  return overflow ? overflow_fault(function, site) : Value::integer(result);
}

double float_arithmetic(Function function, double a, double b) {
  switch (function) {
    case Function::Add: return a + b;
    case Function::Sub: return a - b;
    case Function::Mul: return a * b;
    case Function::Div: return a / b;
    case Function::Mod: return floored_modulo(a, b);
    case Function::Pow: return float_power(a, b);
    case Function::Abs: return std::fabs(a);
    default: no_such_arithmetic(function);
  }
}

Value within_limit(const std::optional<Decimal>& result, const Span& site) {
  return result ? Value::decimal(*result) : decimal_size_fault(site);
}

Value decimal_quotient(const Decimal& a, const Decimal& b, const Span& site) {
  if (b.sign() == 0) return fault_at(site, "division of a decimal by zero");
  return within_limit(Decimal::divide(a, b), site);
}

Value decimal_power(const Decimal& base, std::int64_t exponent, const Span& site) {
  const auto bits = static_cast<std::uint64_t>(exponent);
  const auto power = Decimal::power(base, exponent < 0 ? 0 - bits : bits);
  if (power && exponent < 0) return decimal_quotient(Decimal(1), *power, site);
  return within_limit(power, site);
}

Value decimal_arithmetic(Function function, const Decimal& a, const Decimal& b, const Span& site) {
  switch (function) {
    case Function::Add: return within_limit(Decimal::add(a, b), site);
    case Function::Sub: return within_limit(Decimal::subtract(a, b), site);
    case Function::Mul: return within_limit(Decimal::multiply(a, b), site);
    case Function::Div: return decimal_quotient(a, b, site);
    case Function::Average: return b.sign() == 0 ? Value() : decimal_quotient(a, b, site);
    case Function::Abs: return Value::decimal(a.sign() < 0 ? a.negated() : a);
    case Function::Mod:
      return b.sign() == 0 ? modulo_by_zero(site) : within_limit(Decimal::modulo(a, b), site);
    default: no_such_arithmetic(function);
  }
}

Value clamp(const Value& x, const Value& low, const Value& high, const Span& site) {
  if (std::is_gt(compare(low, high)))
    return fault_of(Function::Clamp,
                    "got a lower bound, " + literal_text(low) + ", above its upper bound, " +
                        literal_text(high),
                    site);
  for (const Value* bound : {&low, &high})
    if (bound->is(ValueKind::Float) && std::isnan(bound->as_float())) return *bound;
  if (std::is_lt(compare(x, low))) return low;
  return std::is_gt(compare(x, high)) ? high : x;
}

}  // namespace

std::int64_t floored_modulo(std::int64_t a, std::int64_t b) {
  if (b == -1) return 0;  // The smallest integer would overflow on the way.
  const std::int64_t rest = a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

double floored_modulo(double a, double b) {
  const double rest = std::fmod(a, b);
  if (rest == 0) return std::copysign(0.0, b);
  return (rest < 0) != (b < 0) ? rest + b : rest;
}

Value arithmetic(Function function, TypeKind result, std::span<const Value> arguments,
                 const Span& site) {
  const bool whole_exponent = function == Function::Pow && result == TypeKind::Decimal;
  std::array<Value, kMostArguments> promoted;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    promoted[i] =
        convert(arguments[i], whole_exponent && i == 1 ? TypeKind::Integer : result, site);
    if (promoted[i].is(ValueKind::Fault)) return promoted[i];
  }
  const Value& a = promoted[0];
  const Value& b = promoted[arguments.size() - 1];

  if (function == Function::Clamp) return clamp(a, promoted[1], b, site);
  if (b.has_infinite_decimal() && function == Function::Sub && a.as_decimal().sign() == 0)
    return Value::decimal(b.as_decimal().negated());  // This is how `-x` is written out.
  for (const Value* operand : {&a, &b})
    if (operand->has_infinite_decimal()) return infinity_fault(function, *operand, site);
  if (whole_exponent) return decimal_power(a.as_decimal(), b.as_integer(), site);
  if (result == TypeKind::Integer)
    return integer_arithmetic(function, a.as_integer(), b.as_integer(), site);
  if (result == TypeKind::Decimal)
    return decimal_arithmetic(function, a.as_decimal(), b.as_decimal(), site);
  if (function == Function::Mod && b.as_float() == 0) return modulo_by_zero(site);
  return Value::floating(float_arithmetic(function, a.as_float(), b.as_float()));
}

}  // namespace kumiko
