#pragma once

#include <span>

#include "core/kernels/function.hpp"
#include "core/kernels/type.hpp"
#include "core/kernels/value.hpp"

namespace kumiko {

/// The remainder with the sign of `b`, which must not be zero.
std::int64_t floored_modulo(std::int64_t a, std::int64_t b);
double floored_modulo(double a, double b);

/// Applies a function from numbers to a number, computing in the type `result`.
Value arithmetic(Function function, TypeKind result, std::span<const Value> arguments,
                 const Span& site);

}  // namespace kumiko
