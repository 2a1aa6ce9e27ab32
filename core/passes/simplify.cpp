// Rewrites that take some algebra. Each gives exactly the same value for every input, and fails
// for exactly the same inputs.

#include "core/passes/simplify.hpp"

#include "core/passes/dce.hpp"
#include "core/passes/passes.hpp"

namespace kumiko::passes {

void simplify(lir::Module& module, Remarks& remarks) {
  lir::OutcomeAnalysis outcomes(module);
  for_each_declaration(module, remarks, [&](lir::Declaration& declaration) {
    unpack_literal_tuples(declaration.body, module, remarks);
    apply_identities(declaration.body, outcomes, remarks);
    merge_same_reductions(declaration.body, remarks);
  });
  remove_dead_code_and_loops(module, remarks);
}

}  // namespace kumiko::passes
