#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/driver/compilation.hpp"

namespace kumiko::driver {

struct PhaseTimes {
  double compile_ms, read_ms, evaluate_ms, write_ms;
};

/// Milliseconds since any fixed moment. The host supplies it, as the core does no I/O.
using Clock = std::function<double()>;

/// Runs each phase many times, and gives its median. The schema must run on the input without
/// error.
///
/// Compiling is checking, every LIR stage and the evaluator's plan. Each evaluation computes every
/// chosen output afresh from the loaded input, into the memory that the last one used.
PhaseTimes measure_phases(const SourceFile& schema, const ModuleLoader& loader,
                          const SourceFile& input, const std::vector<std::string>& only,
                          const Clock& clock);

}  // namespace kumiko::driver
