#pragma once

#include <vector>

#include "core/lir/module.hpp"

namespace kumiko::passes {

/// For each item of a block, the earlier items that it has to wait for, in order and each once. A
/// loop writes the accumulators that it adds to, so their reads wait for it.
using Dependences = std::vector<std::vector<std::size_t>>;

/// Whether a loop counts as waiting for the starts of its accumulators.
enum class Starts : bool { Ignored, Counted };

Dependences find_dependences(const lir::Block& block, Starts starts);

/// Puts into a block the items at these positions, in this order.
void reorder(lir::Block& block, const std::vector<std::size_t>& order);

}  // namespace kumiko::passes
