#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/driver/compilation.hpp"
#include "core/inspect/changes.hpp"
#include "core/inspect/steps.hpp"
#include "core/passes/runner.hpp"

/// Tools for seeing what the passes did: to each instruction, and to the cost of running them all.
namespace kumiko::inspect {

/// An op that inlining made.
struct Copy {
  lir::OpId original;
  lir::OpId copy;
};

struct LirStage {
  /// Null if an earlier stage was not valid, or if a hand edit cannot be read.
  std::shared_ptr<const Code> code;
  passes::Remarks remarks;
  std::size_t rewrites = 0;
  std::vector<Copy> copies;
  std::vector<lir::Violation> violations;

  bool is_valid() const { return code && violations.empty(); }
};

/// A pipeline takes one compilation through any list of passes. Stage 0 is the lowered schema, and
/// stage `n` follows step `n - 1`. It stops at a stage that does not verify.
class Pipeline {
 public:
  /// The compilation must be `ok()`. `edit` is the text of the hand edit, if a step is one.
  Pipeline(std::shared_ptr<const driver::Compilation> compilation, std::vector<Step> steps,
           SourceFile edit = {});

  /// Makes the next stage. True once there are all of them, which the other methods require. Throws
  /// an InternalError if a pass that is meant to be right leaves LIR that is not valid.
  bool advance();
  double progress() const;

  const std::shared_ptr<const driver::Compilation>& compilation() const { return compilation_; }
  /// The compilation's files, and then the hand edit.
  const SourceSet& sources() const { return sources_; }
  FileId edit_file() const { return edit_file_; }
  /// The hand edit as it was typed, with the instruction that each line holds.
  const Listing& edit_listing() const { return edit_listing_; }

  std::size_t size() const { return steps_.size() + 1; }
  const LirStage& operator[](std::size_t stage) const { return stages_[stage]; }
  /// The step that made a stage other than 0.
  const Step& step(std::size_t stage) const { return steps_[stage - 1]; }
  const std::vector<Step>& steps() const { return steps_; }
  std::optional<std::size_t> find(std::string_view name) const;
  /// Whether a stage is its predecessor, because its pass is off or found nothing to do.
  bool is_idle(std::size_t stage) const;
  /// The first stage that has violations, if there is one.
  std::optional<std::size_t> first_invalid() const;
  /// Whether a pass that is wrong on purpose is on.
  bool has_broken_pass() const;

  /// What a stage has changed since the one before it. Both must have code.
  const ChangeRecord& changes(std::size_t stage) const;
  /// The same between any two stages that have code.
  ChangeRecord changes_between(std::size_t from, std::size_t to) const;

  /// What a stage's pass has made after only its first `rewrites`.
  LirStage partly(std::size_t stage, std::size_t rewrites) const;

 private:
  LirStage make(std::size_t stage);
  LirStage run_pass(std::size_t stage, std::size_t rewrites, passes::StageMaker& maker) const;

  std::shared_ptr<const driver::Compilation> compilation_;
  std::vector<Step> steps_;
  SourceSet sources_;
  FileId edit_file_;
  Listing edit_listing_;
  std::vector<LirStage> stages_;
  mutable std::map<std::size_t, ChangeRecord> changes_;
  passes::StageMaker maker_;
};

}  // namespace kumiko::inspect
