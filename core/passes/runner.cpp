#include "core/passes/runner.hpp"

#include "core/lir/walk.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

/// A pass may change what a marked loop holds, as by fusing a reduction into a parallel loop.
void keep_marks_true(Module& module) {
  for (Declaration& declaration : module.declarations) {
    for_each_op(declaration.body, [](Op& op) {
      if (op.kind == LoopKind::Unmarked) return;
      op.kind = carried_addition(op) != nullptr ? LoopKind::Reduction : LoopKind::Parallel;
    });
  }
}

void expect_none(const std::vector<Violation>& violations, std::string_view author) {
  if (!violations.empty())
    throw InternalError(std::string(author) +
                        " made LIR that is not valid: " + violations.front().diagnostic.message);
}

}  // namespace

Outcome try_pass(const Pass& pass, Module& module, std::size_t most_rewrites) {
  Outcome outcome{Remarks(most_rewrites)};
  pass.run(module, outcome.remarks);
  outcome.remarks.name_causes(module);
  keep_marks_true(module);
  outcome.violations = find_violations(module);
  return outcome;
}

Remarks run_pass(const Pass& pass, Module& module) {
  Outcome outcome = try_pass(pass, module);
  expect_none(outcome.violations, "the pass `" + std::string(pass.name) + "`");
  return std::move(outcome.remarks);
}

void expect_valid(const Module& module, std::string_view author) {
  expect_none(find_violations(module), author);
}

}  // namespace kumiko::passes
