#include "core/kernels/signature.hpp"

#include <algorithm>

namespace kumiko {
namespace {

using Kind = TypeKind;

/// Null belongs to every type, so what can only be null fits every parameter.
bool fits(const Type& type, Kind wanted) { return type.is(wanted) || type.is(Kind::Null); }
bool fits_number(const Type& type) { return type.is_number() || type.is(Kind::Null); }
bool fits_string(const Type& type) { return fits(type, Kind::String); }
bool fits_boolean(const Type& type) { return fits(type, Kind::Boolean); }
bool fits_sequence(const Type& type) { return type.is_sequence() || type.is(Kind::Null); }
bool fits_scalar(const Type& type) { return !type.is_container(); }
bool fits_convertible(const Type& type) { return fits_scalar(type) && !type.is(Kind::Boolean); }

std::optional<Type> when(bool accepted, const Type& result) {
  return accepted ? std::optional(result) : std::nullopt;
}

Kind promoted(std::span<const Type> numbers) {
  Kind widest = Kind::Integer;
  for (const Type& type : numbers) widest = std::max(widest, type.kind());
  return widest;
}

Kind power_type(const Type& base, const Type& exponent) {
  if (!fits(exponent, Kind::Integer)) return Kind::Float;
  return std::max(Kind::Integer, base.kind());
}

/// There is no `default`, so that the compiler asks for the rule of a new function.
std::optional<Type> result_type(Function function, std::span<const Type> arguments) {
  const auto all = [&](bool (*test)(const Type&)) { return std::ranges::all_of(arguments, test); };
  const Type& first = arguments.front();
  const Type& last = arguments.back();
  switch (function) {
    case Function::Mul:
      if (first.is(Kind::String)) return when(fits(last, Kind::Integer), Kind::String);
      [[fallthrough]];
    case Function::Add:
    case Function::Sub:
    case Function::Mod:
    case Function::Abs:
    case Function::Clamp: return when(all(fits_number), promoted(arguments));
    case Function::Div: return when(all(fits_number), std::max(Kind::Float, promoted(arguments)));
    case Function::Average: return when(all(fits_number), Kind::Decimal);
    case Function::IsFinite: return when(fits(first, Kind::Float), Kind::Boolean);
    case Function::Pow: return when(all(fits_number), power_type(first, last));
    case Function::Sqrt:
    case Function::Exp:
    case Function::Log:
    case Function::Sin:
    case Function::Cos:
    case Function::Tanh: return when(all(fits_number), Kind::Float);
    case Function::Lt:
    case Function::Lte:
    case Function::Gt:
    case Function::Gte: return when(all(fits_number) || all(fits_string), Kind::Boolean);
    case Function::Eq:
    case Function::Neq: return Kind::Boolean;
    case Function::And:
    case Function::Or:
    case Function::Not: return when(all(fits_boolean), Kind::Boolean);
    case Function::Concat:
    case Function::ToString: return when(all(fits_scalar), Kind::String);
    case Function::Upcase:
    case Function::Downcase: return when(all(fits_string), Kind::String);
    case Function::Length: return when(all(fits_string), Kind::Integer);
    case Function::ArraySize: return when(all(fits_sequence), Kind::Integer);
    case Function::At:
      return when(fits_sequence(first) && fits(last, Kind::Integer), first.element());
    case Function::Fetch: return when(fits(first, Kind::Hash) && fits_string(last), Kind::Any);
    case Function::ToInteger: return when(all(fits_convertible), Kind::Integer);
    case Function::ToFloat: return when(all(fits_convertible), Kind::Float);
    case Function::ToDecimal: return when(all(fits_convertible), Kind::Decimal);
    case Function::Convert: return first;
    case Function::Select: return when(fits_boolean(first), common_type(arguments[1], last));
    case Function::Sum: return when(all(fits_number), promoted(arguments));
    case Function::Count: return Kind::Integer;
    case Function::Min:
    case Function::Max: return when(all(fits_number) || all(fits_string), first);
    case Function::Any:
    case Function::All: return when(all(fits_boolean), Kind::Boolean);
    case Function::Join: return when(all(fits_string), Kind::String);
    // These are written out, or only move their argument.
    case Function::Mean:
    case Function::SumIf:
    case Function::MeanIf:
    case Function::CountIf:
    case Function::Shift:
    case Function::Roll:
    case Function::Cross:
    case Function::Outer:
    case Function::Index: break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Type> call_type(Function function, std::span<const Type> arguments) {
  const FunctionInfo& row = info(function);
  if (row.role == FunctionRole::Reducer || arguments.size() != row.arity) return std::nullopt;
  return result_type(function, arguments);
}

bool can_be_equal(const Type& a, const Type& b) {
  const auto fits_all = [](const Type& type) { return type.is(Kind::Any) || type.is(Kind::Null); };
  return a.is(b.kind()) || fits_all(a) || fits_all(b) || (a.is_number() && b.is_number()) ||
         (a.is_sequence() && b.is_sequence());
}

std::optional<Type> reduction_type(Function reducer, const Type& element) {
  if (info(reducer).role != FunctionRole::Reducer) return std::nullopt;
  return result_type(reducer, {&element, 1});
}

}  // namespace kumiko
