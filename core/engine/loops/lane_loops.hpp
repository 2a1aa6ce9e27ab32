#pragma once

#include <span>

#include "core/engine/loops/loop.hpp"
#include "core/kernels/function.hpp"

/// Typed loops for what SIMD cannot do. They go lane by lane, but box nothing.
namespace kumiko::engine {

/// Null if there is none for these kinds of operand.
Loop find_lane_loop(Function function, std::span<const Kind> operands, Kind result);

/// For `Op::Position`.
bool position_loop(const Batch& batch);
bool sum_decimals(const Cell* values, std::size_t count, Cell& state);

}  // namespace kumiko::engine
