#pragma once

#include "core/mlir/ir.hpp"

namespace kumiko::mlir {

/// Drops the ops that have no effect and no use, and gathers one of each constant at the top.
void tidy(Op& function);

}  // namespace kumiko::mlir
