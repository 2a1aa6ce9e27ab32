#pragma once

#include <vector>

#include "core/base/budget.hpp"
#include "core/columnar/chunk.hpp"
#include "core/columnar/elementwise.hpp"
#include "core/columnar/reduction.hpp"

namespace kumiko::columnar {

/// Takes every chunk of a space through the steps of one sweep. It can pause between any two steps.
class SweepRunner {
 public:
  /// Makes room for the columns that the sweep fills.
  SweepRunner(Store& store, const Sweep& sweep, const SimdLoops& simd);

  /// True once the sweep is done. Adds to `extra_work` what could not be foreseen from sizes.
  bool advance(Budget& budget, double& extra_work);
  /// The term being worked on.
  TermId current_term() const { return sweep_.steps[next_step_ % sweep_.steps.size()].term; }

 private:
  /// A step, with all that can be looked up before the first chunk.
  struct Task {
    const Term* term = nullptr;
    Method method;
    Target buffer;
    const Column* source = nullptr;
    const View* view = nullptr;
    std::size_t reduction = 0;
  };

  void prepare(const Step& step);
  void run_step(std::size_t index);
  Lanes load(const Task& task, const Target& target);
  Lanes load_pieces(const Column& source, const Target& target);
  Lanes number_lanes(const Target& target) const;
  Lanes spread_out(const Lanes& lanes, const Target& target) const;
  void store(const Step& step, const Lanes& lanes);

  Store& store_;
  const Sweep& sweep_;
  const SimdLoops& simd_;
  Order order_;
  std::size_t lanes_;
  Chunker chunker_;
  const Chunk& chunk_;
  Elementwise elementwise_;
  Cells buffers_;
  std::vector<Task> tasks_;
  std::vector<Lanes> results_;
  std::vector<Reduction> reductions_;
  std::vector<Lanes> operands_;
  std::vector<Piece> pieces_;
  std::size_t next_step_;
};

}  // namespace kumiko::columnar
