#pragma once

#include <vector>

#include "core/base/budget.hpp"
#include "core/columnar/chunk.hpp"
#include "core/columnar/elementwise.hpp"
#include "core/columnar/formula.hpp"
#include "core/columnar/reduction.hpp"

namespace kumiko::columnar {

/// Takes every chunk of a space through the steps of one sweep. It can pause between any two steps.
class SweepRunner {
 public:
  /// Makes room for the columns that the sweep fills.
  SweepRunner(Store& store, const Sweep& sweep, const SimdLoops& simd);

  /// True once the sweep is done. Past a limit, it throws a LimitError.
  bool advance(Budget& budget);
  /// The term being worked on.
  TermId current_term() const { return to_run_[next_task_ % to_run_.size()]->step->term; }
  double positions_begun() const { return positions_begun_; }

 private:
  /// A step, with all that can be looked up before the first chunk.
  struct Task {
    const Step* step = nullptr;
    const Term* term = nullptr;
    Lanes* result = nullptr;
    Target buffer;
    Column* stored = nullptr;
    Method method{.cost = kSimdCost};
    Batch batch;  ///< Only if the method is a SIMD loop.
    const Column* source = nullptr;
    const View* view = nullptr;
    int broadcast_level = kNoLevel;
    std::size_t reduction = 0;

    Task* deferred = nullptr;  ///< The operand that `fused_loop` computes on the way.
    Loop fused_loop = nullptr;
    Batch fused_batch;

    const Formula* formula = nullptr;  ///< One that starts with this task.
  };

  void prepare(const Step& step, Task& task);
  void prepare_fusion(Task& task);
  void prepare_formulas();
  void prefetch() const;
  void run(Task& task);
  bool run_fused(Task& task);
  bool run_formula(const Formula& formula);
  bool run_simd_alone(Loop loop, Batch& batch, Cell* out) const;
  void compute(const Task& task, const Target& target);
  void reduce(const Task& task);
  Lanes load(const Task& task, const Target& target);
  Lanes load_pieces(const Column& source, const Target& target);

  Lanes spread_out(const Lanes& lanes, const Target& target) const;
  void store(const Task& task);

  Store& store_;
  const Sweep& sweep_;
  const SimdLoops& simd_;
  Order order_;
  std::span<const Formula> formulas_;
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

}  // namespace kumiko::columnar
