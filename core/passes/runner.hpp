#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/lir/verifier.hpp"
#include "core/passes/passes.hpp"

namespace kumiko::passes {

struct Outcome {
  Remarks remarks;
  std::vector<lir::Violation> violations;
};

/// Runs a pass and then the verifier, in every build. The pass stops after `most_rewrites`, each of
/// which is one applied remark; up to there it does just what a full run does, with the same ids.
Outcome try_pass(const Pass& pass, lir::Module& module, std::size_t most_rewrites = SIZE_MAX);

/// Runs passes on modules that must stay as they are, as the stages of a pipeline must.
class StageMaker {
 public:
  struct Made : Outcome {
    std::optional<lir::Module> module;  ///< None if the pass found nothing to rewrite.
  };

  /// Like `try_pass`, on a copy of `before`, which must be valid and outlive this maker.
  Made make(const Pass& pass, const lir::Module& before, std::size_t most_rewrites = SIZE_MAX);

 private:
  /// Most passes change nothing in most schemas. The next pass can then reuse the untouched copy.
  lir::Module copy_;
  const lir::Module* original_ = nullptr;
};

/// Like `try_pass`, but throws an InternalError that names the pass if it has broken the module.
Remarks run_pass(const Pass& pass, lir::Module& module);

/// Throws an InternalError that names the pass if there are violations.
void expect_valid(const Outcome& outcome, std::string_view pass);
/// Throws an InternalError that blames `author` if the module is not valid.
void expect_valid(const lir::Module& module, std::string_view author);

}  // namespace kumiko::passes
