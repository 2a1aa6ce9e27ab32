#pragma once

#include "core/columnar/graph.hpp"
#include "core/columnar/simd.hpp"

namespace kumiko::columnar {

/// Roughly what one lane costs, in the units of a Budget.
inline constexpr int kSimdCost = 1;
inline constexpr int kLaneCost = 16;
inline constexpr int kKernelCost = 128;

/// The quickest way to compute a term. Without a loop, the kernels do every lane.
struct Method {
  Loop loop = nullptr;
  RowLoop row_loop = nullptr;  ///< For `Op::Reduce`, but for float sums, which are run together.
  int cost = kKernelCost;
};

bool is_float_sum(const Graph& graph, const Term& term);

Method choose_method(const Graph& graph, const Term& term, const SimdLoops& simd);

/// One loop for a term and its operand at `place`, if there is one. A float sum counts as an
/// addition.
Loop find_fused_loop(const Graph& graph, const Term& term, std::size_t place,
                     const SimdLoops& simd);

}  // namespace kumiko::columnar
