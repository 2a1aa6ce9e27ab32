#pragma once

#include "core/base/listing.hpp"
#include "core/mlir/ir/ir.hpp"

namespace kumiko::mlir {

/// Prints a verified module, each op in the spelling in which it was read. A line's subject is the
/// id of its op.
Listing print(const Module& module);

}  // namespace kumiko::mlir
