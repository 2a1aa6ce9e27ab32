#pragma once

#include "core/lir/module.hpp"
#include "core/sema/trees/snast.hpp"

namespace kumiko::lir {

/// From SNAST to LIR, plainly: each declaration opens a loop for each of its axes, and calculates
/// its whole expression inside them. Sharing and hoisting are left to the passes.
Module lower(const snast::Schema& schema);

}  // namespace kumiko::lir
