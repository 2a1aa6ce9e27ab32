#pragma once

#include "core/kernels/call.hpp"
#include "core/kernels/function.hpp"
#include "core/kernels/type.hpp"
#include "core/kernels/value.hpp"

namespace kumiko {

/// Runs a reducer over values given one at a time. The first fault it needs is its result.
class Accumulator {
 public:
  Accumulator() = default;
  Accumulator(Function reducer, TypeKind result, const Span& site);

  void add(const Value& value);
  /// Makes a fault the result, whatever the reducer, unless it has one already.
  void fail(const Value& fault) {
    if (!state_.value.is(ValueKind::Fault)) state_.value = fault;
  }
  Value result() const;

 private:
  Function reducer_ = Function::Count;
  TypeKind type_ = TypeKind::Integer;
  Span site_;
  ReducerState state_;
};

/// Runs a reducer over the members of a tuple or whole array.
Value fold(Function reducer, TypeKind result, const Value& sequence, const Span& site);

}  // namespace kumiko
