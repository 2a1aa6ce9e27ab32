#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "core/lir/module.hpp"

namespace kumiko::lir {

/// Two ops are the same calculation when their text to the right of `=` is the same.
struct SameCalculation {
  std::size_t operator()(const Op* op) const;  ///< The hash.
  bool operator()(const Op* a, const Op* b) const;
};

/// A table with one item for each calculation. The ops must stay as and where they are.
template <class Item>
using CalculationMap = boost::unordered_flat_map<const Op*, Item, SameCalculation, SameCalculation>;

}  // namespace kumiko::lir
