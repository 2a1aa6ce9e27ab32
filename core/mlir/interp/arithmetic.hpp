#pragma once

#include "core/mlir/interp/runtime_value.hpp"

namespace kumiko::mlir {

/// What an op of `arith` or `math` with one or two operands gives. `b` is its last operand.
RuntimeValue calculate(const Op& op, Scalar from, Scalar to, std::int64_t a, std::int64_t b);

}  // namespace kumiko::mlir
