#pragma once

#include <vector>

#include "core/base/budget.hpp"
#include "core/engine/exec/chunk.hpp"
#include "core/engine/exec/elementwise.hpp"
#include "core/engine/exec/kernel_fusion.hpp"
#include "core/engine/exec/reduction.hpp"

namespace kumiko::engine {

/// Takes every chunk of a domain through the steps of one pipeline. It can pause between any two
/// steps.
class PipelineRunner {
 public:
  /// Makes room for the columns that the pipeline fills.
  PipelineRunner(Store& store, const Pipeline& pipeline, const SimdLoops& simd);

  /// True once the pipeline is done. Past a limit, it throws a LimitError.
  bool advance(Budget& budget);
  /// The node being worked on.
  PlanNodeId current_node() const { return to_run_[next_task_ % to_run_.size()]->step->node; }
  double positions_begun() const { return positions_begun_; }

 private:
  /// A step, with all that can be looked up before the first chunk.
  struct Task {
    const Step* step = nullptr;
    const PlanNode* node = nullptr;
    Lanes* result = nullptr;
    Target buffer;
    Column* stored = nullptr;
    Method method{.cost = kSimdCost};
    Batch batch;  ///< Only if the method is a SIMD loop.
    const Column* source = nullptr;
    const IndexMap* index_map = nullptr;
    int broadcast_level = kNoLevel;
    std::size_t reduction = 0;

    Task* deferred = nullptr;  ///< The operand that `fused_loop` computes on the way.
    Loop fused_loop = nullptr;
    Batch fused_batch;

    const FusedKernel* kernel = nullptr;  ///< One that starts with this task.
  };

  void prepare(const Step& step, Task& task);
  void prepare_fusion(Task& task);
  void prepare_kernels();
  void prefetch() const;
  void run(Task& task);
  bool run_fused(Task& task);
  bool run_kernel(const FusedKernel& kernel);
  bool run_simd_alone(Loop loop, Batch& batch, Cell* out) const;
  void compute(const Task& task, const Target& target);
  void reduce(const Task& task);
  Lanes load(const Task& task, const Target& target);
  Lanes load_pieces(const Column& source, const Target& target);

  Lanes spread_out(const Lanes& lanes, const Target& target) const;
  void store(const Task& task);

  Store& store_;
  const Pipeline& pipeline_;
  const SimdLoops& simd_;
  Order order_;
  std::span<const FusedKernel> kernels_;
  std::size_t buffer_count_;
  std::size_t lanes_;
  Chunker chunker_;
  const Chunk& chunk_;
  Elementwise elementwise_;
  Cells buffers_;
  std::vector<Task> tasks_;    ///< One for each step.
  std::vector<Task*> to_run_;  ///< Those that each chunk goes through.
  std::vector<Lanes> results_;
  std::vector<Cell> places_;  ///< For machine loops.
  std::vector<Reduction> reductions_;
  std::vector<Lanes> operands_;
  std::vector<const Cells*> streams_;  ///< The columns that are read or written in order.
  std::vector<Piece> pieces_;
  std::vector<FloatSum> postponed_sums_;
  std::size_t next_task_ = 0;
  double positions_begun_ = 0;
};

}  // namespace kumiko::engine
