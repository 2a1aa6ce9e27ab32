#include "core/mlir/interp/arithmetic.hpp"

#include <algorithm>
#include <cmath>

#include "core/mlir/ir/number.hpp"

namespace kumiko::mlir {
namespace {

using K = OpKind;

/// NaN wins, and -0 is less than 0.
double extreme_of(double a, double b, bool greatest) {
  if (std::isnan(a) || std::isnan(b)) return a + b;
  const bool a_is_less = a == b ? std::signbit(a) : a < b;
  return a_is_less == greatest ? b : a;
}

/// A double has more than twice the digits of a narrower float, so rounding twice does no harm.
double on_floats(OpKind kind, double a, double b) {
  switch (kind) {
    case K::AddF: return a + b;
    case K::SubF: return a - b;
    case K::MulF: return a * b;
    case K::DivF: return a / b;
    case K::RemF: return std::fmod(a, b);
    case K::PowF: return std::pow(a, b);
    case K::CopySign: return std::copysign(a, b);
    case K::MaximumF: return extreme_of(a, b, true);
    case K::MinimumF: return extreme_of(a, b, false);
    case K::NegF: return -a;
    case K::AbsF: return std::fabs(a);
    case K::Exp: return std::exp(a);
    case K::Log: return std::log(a);
    case K::Sqrt: return std::sqrt(a);
    case K::Sin: return std::sin(a);
    case K::Cos: return std::cos(a);
    case K::Tanh: return std::tanh(a);
    default: return a;
  }
}

std::uint64_t on_integers(OpKind kind, std::int64_t a, std::int64_t b, Scalar type) {
  const auto left = static_cast<std::uint64_t>(a);
  const auto right = static_cast<std::uint64_t>(b);
  switch (kind) {
    case K::AddI: return left + right;
    case K::SubI: return left - right;
    case K::MulI: return left * right;
    case K::DivSI: return a / b;
    case K::RemSI: return b == -1 ? 0 : a % b;
    case K::MaxSI: return std::max(a, b);
    case K::MinSI: return std::min(a, b);
    case K::AndI: return left & right;
    case K::OrI: return left | right;
    case K::XOrI: return left ^ right;
    case K::AbsI: return a < 0 ? 0 - left : left;
    case K::ExtUI: return encode(a, type);
    default: return left;
  }
}

/// A predicate's name says what it tests: `ule` is "unordered (or unsigned), less or equal".
bool holds(std::string_view predicate, Scalar type, std::int64_t a, std::int64_t b) {
  if (predicate == "true" || predicate == "false") return predicate == "true";
  std::partial_ordering order = a <=> b;
  if (predicate[0] == 'u') order = encode(a, type) <=> encode(b, type);
  if (is_float(type)) order = real_of(a) <=> real_of(b);
  if (order == std::partial_ordering::unordered) return predicate[0] == 'u';
  const std::string_view test = predicate.substr(predicate.size() - 2);
  if (test == "rd" || test == "no") return test == "rd";
  if (std::is_eq(order)) return test == "eq" || test == "le" || test == "ge";
  return test == "ne" || test[0] == (std::is_lt(order) ? 'l' : 'g');
}

}  // namespace

RuntimeValue calculate(const Op& op, Scalar from, Scalar to, std::int64_t a, std::int64_t b) {
  const OpKind kind = op.kind();
  if (op.form() == Form::Compare)
    return {holds(predicate_names(kind)[op.ordinal("predicate")], from, a, b) ? -1 : 0};
  if (kind == K::SIToFP)
    return {rounded(to == Scalar::F32 ? static_cast<float>(a) : static_cast<double>(a), to)};
  if (kind == K::FPToSI) {
    const double whole = std::trunc(real_of(a));
    const double limit = std::ldexp(1.0, bit_width(to) - 1);
    if (whole >= -limit && whole < limit) return {static_cast<std::int64_t>(whole)};
    return {.fault = {Problem::Overflow, &op}};
  }
  if (is_float(from)) return {rounded(on_floats(kind, real_of(a), real_of(b)), to)};
  if ((kind == K::DivSI || kind == K::RemSI) && b == 0)
    return {.fault = {Problem::ZeroDivisor, &op}};
  if (kind == K::DivSI && b == -1 && a == extreme(from, false))
    return {.fault = {Problem::Overflow, &op}};
  return {wrapped(on_integers(kind, a, b, from), to)};
}

}  // namespace kumiko::mlir
