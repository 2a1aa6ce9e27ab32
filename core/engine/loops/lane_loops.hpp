#pragma once

#include <span>

#include "core/engine/loops/loop.hpp"
#include "core/kernels/function.hpp"

/// These loops do what SIMD cannot. They take one lane at a time, but work on unboxed values.
namespace kumiko::engine {

/// Null if there is none for these kinds of operand.
Loop find_lane_loop(Function function, std::span<const Kind> operands, Kind result);

/// For `Op::Position`.
bool position_loop(const Batch& batch);
bool sum_decimals(const Cell* values, std::size_t count, Cell& state);

}  // namespace kumiko::engine
