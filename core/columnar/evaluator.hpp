#pragma once

#include <memory>
#include <optional>

#include "core/base/budget.hpp"
#include "core/base/diagnostic.hpp"
#include "core/columnar/simd.hpp"
#include "core/columnar/store.hpp"

namespace kumiko::columnar {

class SweepRunner;

/// Fills a store with the columns of its plan's results. A position that fails is only marked;
/// whoever reads the results decides whether that matters.
class Evaluator {
 public:
  explicit Evaluator(Store& store, const SimdLoops& simd = best_simd());
  ~Evaluator();

  /// True once all is computed, or a limit is passed.
  bool advance(Budget& budget);
  const std::optional<Diagnostic>& error() const { return error_; }
  /// Roughly how much is done, from 0 to 1.
  double progress() const;

 private:
  bool run_sweeps(Budget& budget);
  void finish(const Sweep& sweep);

  Store& store_;
  const SimdLoops& simd_;
  std::size_t next_sweep_ = 0;
  std::unique_ptr<SweepRunner> runner_;
  std::optional<Diagnostic> error_;
};

}  // namespace kumiko::columnar
