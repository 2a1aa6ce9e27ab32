#pragma once

#include <memory>
#include <optional>

#include "core/base/budget.hpp"
#include "core/base/diagnostic.hpp"
#include "core/engine/codegen/back_ends.hpp"
#include "core/engine/exec/store.hpp"

namespace kumiko::engine {

class PipelineRunner;

/// Fills a store with the columns of its plan's results. A position that fails is only tagged;
/// whoever reads the results decides whether that matters.
class Evaluator {
 public:
  explicit Evaluator(Store& store, const SimdLoops& simd = best_back_end());
  ~Evaluator();

  /// True once all is computed, or a limit is passed.
  bool advance(Budget& budget);
  const std::optional<Diagnostic>& error() const { return error_; }
  /// Roughly how much is done, from 0 to 1.
  double progress() const;

 private:
  bool run_pipelines(Budget& budget);
  void finish(const Pipeline& pipeline);

  Store& store_;
  const SimdLoops& simd_;
  std::size_t next_pipeline_ = 0;
  std::unique_ptr<PipelineRunner> runner_;
  std::optional<Diagnostic> error_;
};

}  // namespace kumiko::engine
