#pragma once

#include <string>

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
  Value result() const;

 private:
  void add_to_extreme(const Value& value);
  void add_to_text(const Value& value);

  Function reducer_ = Function::Count;
  TypeKind type_ = TypeKind::Integer;
  Span site_;
  Value state_;
  std::string text_;  ///< `join` grows this in place.
};

/// Runs a reducer over the members of a tuple or whole array.
Value fold(Function reducer, TypeKind result, const Value& sequence, const Span& site);

}  // namespace kumiko
