#pragma once

#include <map>
#include <memory>
#include <string>

#include "core/engine/storage/snapshot.hpp"
#include "core/mlir/workbench.hpp"

namespace kumiko::ui {

/// A differential run executes an MLIR program as it was written, and then after each step, and
/// compares the results.
class MlirDifferentialRun {
 public:
  struct StepRun {
    std::uint64_t executed = 0;
    std::string difference;  ///< Empty if its results are those of the input program.
  };

  /// The workbench must be `ok()`. An empty `function` is the usual one.
  MlirDifferentialRun(std::shared_ptr<const mlir::Workbench> bench, SourceFile arguments,
                      std::string function);

  /// True once it is done, which the rest needs.
  bool advance(Budget budget);

  /// Those of the program as it was written.
  [[nodiscard]] const driver::Results& results() const { return results_; }
  /// The same for the views, with any lines that the program printed.
  [[nodiscard]] std::shared_ptr<const engine::Snapshot> snapshot() const;
  /// A step that was refused has no run.
  [[nodiscard]] const std::map<mlir::Step, StepRun>& runs() const { return runs_; }

 private:
  [[nodiscard]] std::string difference() const;

  std::shared_ptr<const mlir::Workbench> bench_;
  SourceFile arguments_;
  std::string function_;
  std::vector<mlir::Step> steps_left_;
  std::unique_ptr<mlir::Run> run_;
  driver::Results results_;
  std::string printed_;
  std::map<mlir::Step, StepRun> runs_;
};

}  // namespace kumiko::ui
