#include "core/passes/runner.hpp"

#include "core/lir/verifier.hpp"

namespace kumiko::passes {

Remarks run_pass(const Pass& pass, lir::Module& module) {
  Remarks remarks;
  pass.run(module, remarks);
  expect_valid(module, "the pass `" + std::string(pass.name) + "`");
  return remarks;
}

void expect_valid(const lir::Module& module, std::string_view author) {
  const Diagnostics faults = lir::verify(module);
  if (!faults.empty())
    throw InternalError(std::string(author) +
                        " made LIR that is not valid: " + faults.front().message);
}

}  // namespace kumiko::passes
