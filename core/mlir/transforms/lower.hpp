#pragma once

#include "core/mlir/ir/ir.hpp"

namespace kumiko::mlir {

enum class LoopStyle : std::uint8_t { Sequential, Parallel };

/// Turns each linalg op on memrefs into loops, loads and stores. The ops of its body keep their
/// ids.
void lower_to_loops(Module& module, LoopStyle style, Diagnostics& remarks);

}  // namespace kumiko::mlir
