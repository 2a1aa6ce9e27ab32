#pragma once

#include <span>

#include "core/base/diagnostic.hpp"
#include "core/sema/trees/nast.hpp"
#include "core/sema/trees/snast.hpp"

namespace kumiko::sema {

/// From NAST to SNAST: gives every node its axes and its type, folds constants and writes out
/// imported calls. `modules` has the checked schema of each import, or null for one that failed.
/// The result is complete only if nothing was reported.
snast::Schema stamp(const nast::Schema& schema, std::span<const snast::Schema* const> modules,
                    Diagnostics& diagnostics);

}  // namespace kumiko::sema
