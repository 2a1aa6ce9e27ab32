#pragma once

#include <optional>
#include <string_view>

#include "core/base/diagnostic.hpp"
#include "core/columnar/simd.hpp"
#include "core/columnar/store.hpp"

namespace kumiko::columnar {

/// The sizes of all spaces are known before anything is computed, so a run that would take too
/// long, or too much memory, is refused at once.
std::optional<Diagnostic> check_workload(Store& store, const SimdLoops& simd);

/// The error for a limit that was passed in computing a term.
Diagnostic limit_passed(const Plan& plan, TermId term, std::string_view what);

}  // namespace kumiko::columnar
