#pragma once

#include <optional>
#include <string_view>

#include "core/base/diagnostic.hpp"
#include "core/engine/exec/store.hpp"
#include "core/engine/loops/simd.hpp"

namespace kumiko::engine {

/// The sizes of all domains are known before anything is computed, so a run that would take too
/// long, or too much memory, is refused at once.
std::optional<Diagnostic> check_workload(Store& store, const SimdLoops& simd);

/// The error for a limit that was passed in computing a node.
Diagnostic limit_passed(const Plan& plan, PlanNodeId node, std::string_view what);

}  // namespace kumiko::engine
