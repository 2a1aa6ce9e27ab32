#include "core/passes/runner.hpp"

#include <algorithm>
#include <utility>

#include "core/lir/input_types.hpp"
#include "core/lir/walk.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

void expect_none(const std::vector<Violation>& violations, std::string_view author) {
  if (!violations.empty())
    throw InternalError(std::string(author) +
                        " made LIR that is not valid: " + violations.front().diagnostic.message);
}

Remarks rewrite(const Pass& pass, Module& module, std::size_t most_rewrites) {
  Remarks remarks(most_rewrites);
  pass.run(module, remarks);
  remarks.name_ops(module);
  return remarks;
}

/// Whether a pass has dropped an op that may have been all that stated a part of the input.
bool may_have_dropped_a_load(const Remarks& remarks) {
  return std::ranges::any_of(remarks.all(), [](const Remark& remark) {
    const Effect effect = effect_of(remark.reason);
    return remark.reads_input && (effect == Effect::Removed || effect == Effect::Merged);
  });
}

}  // namespace

Outcome try_pass(const Pass& pass, Module& module, std::size_t most_rewrites) {
  const StatedInputs stated = inputs_stated_by(module);
  Outcome outcome{rewrite(pass, module, most_rewrites), find_violations(module)};
  if (outcome.violations.empty() && may_have_dropped_a_load(outcome.remarks))
    restate_inputs(stated, module);
  return outcome;
}

StageMaker::Made StageMaker::make(const Pass& pass, const Module& before,
                                  std::size_t most_rewrites) {
  if (std::exchange(original_, nullptr) != &before) copy_ = before;
  Made made{{rewrite(pass, copy_, most_rewrites)}};
  if (made.remarks.rewrites() == 0) {
    original_ = &before;
  } else {
    made.violations = find_violations(copy_);
    if (made.violations.empty() && may_have_dropped_a_load(made.remarks))
      restate_inputs(inputs_stated_by(before), copy_);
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
