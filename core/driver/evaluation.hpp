#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/budget.hpp"
#include "core/driver/compilation.hpp"
#include "core/driver/results.hpp"

namespace kumiko::driver {

/// Runs a schema on one JSON document with the columnar evaluator. The work is done in slices, so
/// that a page can stay alive; to cancel it, drop the evaluation.
class Evaluation {
 public:
  /// The compilation must be `ok()`. `only` names the declarations wanted, `let`s too, each of
  /// which must exist; without any, all outputs are.
  Evaluation(std::shared_ptr<const Compilation> compilation, SourceFile input,
             const std::vector<std::string>& only = {});
  ~Evaluation();
  Evaluation(const Evaluation&) = delete;
  Evaluation& operator=(const Evaluation&) = delete;

  /// Reads, evaluates and writes until the budget is spent. True once `results()` is complete.
  bool advance(Budget budget);
  const Results& results() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kumiko::driver
