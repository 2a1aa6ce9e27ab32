#pragma once

#include "core/mlir/ir/ir.hpp"

namespace kumiko::mlir {

/// Fuses the loop with the id `target` into the loop `source`, and gives the id of the loop that
/// then stands in the place of `source`. Throws a Failure that says why, if it cannot. `request` is
/// the op that asks for it.
std::uint32_t fuse_sibling(Module& module, std::uint32_t target, std::uint32_t source,
                           const Op& request);

}  // namespace kumiko::mlir
