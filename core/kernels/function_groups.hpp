#pragma once

#include "core/kernels/function.hpp"

/// Functions that are treated alike. Being in a group only earns a short cut or a hint, so one that
/// is left out still gives the right answer.
namespace kumiko {

template <Function... kMembers>
constexpr bool is_one_of(Function function) {
  return ((function == kMembers) || ...);
}

/// It promotes its arguments to the type of its result, and fails on any null.
constexpr bool is_arithmetic(Function function) {
  using enum Function;
  return is_one_of<Add, Sub, Mul, Div, Mod, Pow, Abs, Clamp, Sqrt, Exp, Log, Sin, Cos, Tanh>(
      function);
}

constexpr bool is_ordering(Function function) {
  using enum Function;
  return is_one_of<Lt, Lte, Gt, Gte>(function);
}

constexpr bool is_equality(Function function) {
  return is_one_of<Function::Eq, Function::Neq>(function);
}

constexpr bool is_logic(Function function) {
  using enum Function;
  return is_one_of<And, Or, Not>(function);
}

constexpr bool reads_container(Function function) {
  using enum Function;
  return is_one_of<ArraySize, At, Fetch>(function);
}

/// It leaves a value alone that has the type of its result already, unless that is null or an
/// infinite decimal.
constexpr bool is_conversion(Function function) {
  using enum Function;
  return is_one_of<ToInteger, ToFloat, ToDecimal, ToString, Convert>(function);
}

constexpr bool is_extreme(Function reducer) {
  return is_one_of<Function::Min, Function::Max>(reducer);
}

/// Its result so far can stand in for the values so far.
constexpr bool reduces_pairwise(Function reducer) {
  using enum Function;
  return is_one_of<Sum, Min, Max, Any, All, Join>(reducer);
}

}  // namespace kumiko
