#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/driver/compilation.hpp"
#include "core/driver/evaluation.hpp"
#include "ui/model/problem.hpp"
#include "ui/model/workspace.hpp"

namespace kumiko::ui {

using Milliseconds = std::chrono::duration<double, std::milli>;

/// What the compiler makes of a workspace. It works in short steps, starts again when the text
/// changes, and keeps the last good stages and results while the text is broken.
class Session {
 public:
  /// More than this would only slow the list down; `problem_count` still counts them all.
  static constexpr std::size_t kMostProblemsListed = 100;

  explicit Session(ModuleLoader loader);

  /// Drops work that the change has made useless.
  void schema_changed();
  void input_changed();

  [[nodiscard]] bool is_busy() const { return phase_ != Phase::Done; }
  /// Does a few milliseconds of work. An exception from the compiler becomes a problem.
  void step(const Workspace& workspace);

  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }
  [[nodiscard]] std::size_t problem_count() const { return diagnostics_.size(); }
  /// A few words for the status line.
  [[nodiscard]] std::string summary() const;

  /// Whether they belong to the present text.
  [[nodiscard]] bool stages_are_current() const { return staged_ && staged_ == compilation_; }
  [[nodiscard]] bool results_are_current() const { return results_are_current_; }
  /// Whether to show them as out of date. Quick work does not count, or typing would flicker.
  [[nodiscard]] bool stages_are_stale() const { return stages_are_stale_; }
  [[nodiscard]] bool results_are_stale() const { return results_are_stale_; }

  /// A stage is printed only when someone looks at it.
  [[nodiscard]] Document& stage_document(std::size_t stage) const;
  /// For the LIR stages, once the schema has compiled.
  [[nodiscard]] std::optional<std::size_t> instruction_count(std::size_t stage) const;
  /// How many instructions the stage has more than the one before it.
  [[nodiscard]] std::ptrdiff_t instruction_change(std::size_t stage) const;

  /// The results, laid out for the room that the document has.
  [[nodiscard]] Document& results_document() const;

  /// What the command line prints for the present text; empty where it would print nothing.
  [[nodiscard]] std::optional<std::string> outputs_json() const;
  [[nodiscard]] std::optional<std::string> dump(std::size_t stage) const;
  [[nodiscard]] std::string diagnostics_json() const;

  [[nodiscard]] Milliseconds compile_time() const { return compile_time_; }
  [[nodiscard]] Milliseconds evaluate_time() const { return evaluate_time_; }

 private:
  enum class Phase { Checking, Lowering, Evaluating, Done };

  struct StageText {
    Document document{Language::Listing};
    bool is_printed = true;
  };

  void check(const Workspace& workspace);
  void lower_one_stage();
  void evaluate(const Workspace& workspace);
  void record_fault(const std::string& what);
  void report(const Diagnostics& diagnostics, const SourceSet& sources, FileId input_file = {});

  ModuleLoader loader_;
  Phase phase_ = Phase::Checking;

  // The work on the present text.
  std::shared_ptr<const driver::Compilation> compilation_;
  std::vector<std::optional<std::size_t>> pending_counts_;
  std::unique_ptr<driver::Evaluation> evaluation_;
  Diagnostics diagnostics_;
  SourceSet sources_;
  std::vector<Problem> problems_;
  Milliseconds compile_time_{};
  Milliseconds evaluate_time_{};

  // The last good stages and results. Their documents are filled on demand.
  std::shared_ptr<const driver::Compilation> staged_;
  std::vector<std::optional<std::size_t>> instruction_counts_;
  mutable std::vector<StageText> stage_texts_;
  std::string results_json_;
  mutable Document results_{Language::Json};
  mutable std::optional<std::size_t> results_columns_;
  bool results_are_current_ = false;
  bool stages_are_stale_ = true;
  bool results_are_stale_ = true;
};

}  // namespace kumiko::ui
