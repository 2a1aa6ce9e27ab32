#pragma once

#include <span>

#include "core/columnar/cell.hpp"

namespace kumiko::columnar {

/// Floats that are to be added to `sum`, first to last.
struct FloatSum {
  const Cell* values = nullptr;
  std::size_t count = 0;
  Cell* sum = nullptr;
};

/// Each addition in a sum must wait for the one before, so the processor would mostly idle. This
/// keeps several sums going at once, and each in its order. No two may share a `sum`.
void add_side_by_side(std::span<const FloatSum> sums);

}  // namespace kumiko::columnar
