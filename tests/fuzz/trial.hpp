#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/driver/lir_program.hpp"
#include "core/passes/passes.hpp"
#include "tests/core/support.hpp"
#include "tests/fuzz/shrink.hpp"

namespace kumiko::testing {

/// A pass, which may be stopped part of the way, as the playground does to step through it.
struct PassRun {
  const passes::Pass* pass = nullptr;
  std::size_t most_rewrites = SIZE_MAX;
};
using PassOrder = std::vector<PassRun>;

/// All that a seed stands for: a schema, its input, and an order of passes.
struct Trial {
  explicit Trial(std::uint32_t seed);

  Case generated;
  PassOrder order;
};

/// What the generated schemas import.
const Modules& trial_modules();

/// Throws an InternalError if a pass leaves LIR that is not valid.
driver::LirProgram after_passes(const driver::Compilation& compilation, const PassOrder& order);

/// Whether the outcome is of a run, with values or with a failure, and not of a refused file.
bool has_run(const std::string& outcome);

/// What the engine, every stage and the order of passes all give. If they differ, it
/// starts with "DISAGREEMENT".
std::string agreed_outcome(const Case& tried, const PassOrder& order);

/// The smallest case and order on which the engines still disagree.
Trial shrunken(Trial trial);
std::string describe(const Trial& trial);

}  // namespace kumiko::testing
