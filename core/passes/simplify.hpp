#pragma once

#include "core/lir/outcomes.hpp"
#include "core/passes/remarks.hpp"

/// The three steps of `simplify`. Each works on the body of one declaration.
namespace kumiko::passes {

void unpack_literal_tuples(lir::Block& body, lir::Module& module, Remarks& remarks);
void apply_identities(lir::Block& body, lir::OutcomeAnalysis& outcomes, Remarks& remarks);
void merge_same_reductions(lir::Block& body, Remarks& remarks);

}  // namespace kumiko::passes
