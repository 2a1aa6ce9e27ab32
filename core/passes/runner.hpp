#pragma once

#include <cstdint>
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

/// The same, but throws an InternalError that names the pass if it has broken the module.
Remarks run_pass(const Pass& pass, lir::Module& module);

/// Throws an InternalError that blames `author` if the module is not valid.
void expect_valid(const lir::Module& module, std::string_view author);

}  // namespace kumiko::passes
