#pragma once

#include "core/kernels/type.hpp"
#include "core/kernels/value.hpp"

namespace kumiko {

/// Gives a number the type `target`, if that is a number type. Null, faults and everything else
/// stay as they are.
Value convert(const Value& value, TypeKind target, const Span& site);

/// The language's `to_` functions.
Value to_integer(const Value& value, const Span& site);
Value to_float(const Value& value, const Span& site);
Value to_decimal(const Value& value, const Span& site);
Value to_string(const Value& value, const Span& site);

}  // namespace kumiko
