#pragma once

#include "core/passes/passes.hpp"

namespace kumiko::passes {

/// Runs a pass and then the verifier, in every build. Throws an InternalError that names the pass
/// if it has broken the module.
Remarks run_pass(const Pass& pass, lir::Module& module);

/// Throws an InternalError that blames `author` if the module is not valid.
void expect_valid(const lir::Module& module, std::string_view author);

}  // namespace kumiko::passes
