#pragma once

#include <optional>

#include "core/engine/exec/chunk.hpp"
#include "core/engine/exec/store.hpp"
#include "core/engine/loops/float_sums.hpp"
#include "core/engine/plan/loop_choice.hpp"
#include "core/kernels/accumulator.hpp"

namespace kumiko::engine {

/// Feeds the chunks of a pipeline to one reducer. A row's running result lives in the result
/// column, so a row may span any number of chunks.
class Reduction {
 public:
  Reduction(Store& store, PlanNodeId id, RowLoop loop);

  /// For `Order::AlongRows`. The step of the values must be 1. Long float sums are only added to
  /// `postponed`, which the caller must finish before the next chunk.
  void add_along_rows(const Chunk& chunk, const Lanes& values, std::vector<FloatSum>& postponed);
  /// For `Order::AcrossRows`: a float sum whose column started as zeros.
  void add_across_rows(const Chunk& chunk, const Lanes& values, const SimdLoops& simd);

 private:
  bool add_by_loop(const Run& run, const Cell* values, std::vector<FloatSum>& postponed);
  void add_by_kernel(const Run& run, const Lanes& values, std::size_t first_lane);
  Accumulator start() const { return {node_->function, type_of(node_->kind), node_->site}; }

  Store* store_;
  PlanNodeId id_;
  const PlanNode* node_;
  Column* result_;
  RowLoop loop_;
  bool is_float_sum_;
  /// Takes over for the rest of a row once the loop cannot go on.
  std::optional<Accumulator> accumulator_;
};

}  // namespace kumiko::engine
