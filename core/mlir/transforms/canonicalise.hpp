#pragma once

#include "core/mlir/ir/ir.hpp"

namespace kumiko::mlir {

/// Removes the ops that have no effect and no use, and hoists one copy of each constant to the top.
void canonicalise(Op& function);

}  // namespace kumiko::mlir
