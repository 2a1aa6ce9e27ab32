#include "core/passes/runner.hpp"

#include <utility>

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

Remarks rewrite(const Pass& pass, Module& module, std::size_t most_rewrites) {
  Remarks remarks(most_rewrites);
  pass.run(module, remarks);
  remarks.name_causes(module);
  return remarks;
}

std::vector<Violation> settle(Module& module) {
  keep_marks_true(module);
  return find_violations(module);
}

}  // namespace

Outcome try_pass(const Pass& pass, Module& module, std::size_t most_rewrites) {
  return {rewrite(pass, module, most_rewrites), settle(module)};
}

StageMaker::Made StageMaker::make(const Pass& pass, const Module& before,
                                  std::size_t most_rewrites) {
  if (std::exchange(original_, nullptr) != &before) copy_ = before;
  Made made{{rewrite(pass, copy_, most_rewrites)}};
  if (made.remarks.rewrites() == 0) {
    original_ = &before;
  } else {
    made.violations = settle(copy_);
    made.module = std::exchange(copy_, {});
  }
  return made;
}

Remarks run_pass(const Pass& pass, Module& module) {
  Outcome outcome = try_pass(pass, module);
  expect_valid(outcome, pass.name);
  return std::move(outcome.remarks);
}

void expect_valid(const Outcome& outcome, std::string_view pass) {
  expect_none(outcome.violations, "the pass `" + std::string(pass) + "`");
}

void expect_valid(const Module& module, std::string_view author) {
  expect_none(find_violations(module), author);
}

}  // namespace kumiko::passes
