#pragma once

#include <vector>

#include "core/engine/codegen/fused_kernel.hpp"
#include "core/engine/exec/chunk.hpp"
#include "core/engine/plan/plan.hpp"

namespace kumiko::engine {

/// Finds the runs of steps in a pipeline that can be fused, and compiles each. The kernels expect
/// all of the pipeline's loads to run first, and every step to have a buffer of its own.
std::vector<FusedKernel> fuse_kernels(const Graph& graph, const Extents& extents,
                                      const Pipeline& pipeline, Order order, const SimdLoops& simd);

}  // namespace kumiko::engine
