#pragma once

#include "core/engine/loops/simd.hpp"
#include "core/engine/plan/graph.hpp"

namespace kumiko::engine {

/// Roughly what one lane costs, in the units of a Budget.
inline constexpr int kSimdCost = 1;
inline constexpr int kLaneCost = 16;
inline constexpr int kKernelCost = 128;

/// The quickest way to compute a node. Without a loop, the kernels do every lane.
struct Method {
  Loop loop = nullptr;
  RowLoop row_loop = nullptr;  ///< For `Op::Reduce`, but for float sums, which are run together.
  int cost = kKernelCost;
};

bool is_float_sum(const Graph& graph, const PlanNode& node);

Method choose_method(const Graph& graph, const PlanNode& node, const SimdLoops& simd);

/// One loop for a node and its operand at `place`, if there is one. A float sum counts as an
/// addition.
Loop find_fused_loop(const Graph& graph, const PlanNode& node, std::size_t place,
                     const SimdLoops& simd);

}  // namespace kumiko::engine
