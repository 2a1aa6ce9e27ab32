#pragma once

#include <unordered_map>

#include "core/lir/module.hpp"

namespace kumiko::lir {

/// Two ops are the same calculation when their text to the right of `=` is the same.
struct SameCalculation {
  std::size_t operator()(const Op* op) const;  ///< The hash.
  bool operator()(const Op* a, const Op* b) const;
};

/// A table with one item for each calculation. The ops must stay as and where they are.
template <class Item>
using CalculationMap = std::unordered_map<const Op*, Item, SameCalculation, SameCalculation>;

}  // namespace kumiko::lir
