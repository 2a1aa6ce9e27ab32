#pragma once

#include <array>
#include <bit>
#include <span>

#include "core/engine/storage/cell.hpp"

namespace kumiko::engine {

/// Floats that are to be added to `sum`, first to last.
struct FloatSum {
  const Cell* values = nullptr;
  std::size_t count = 0;
  Cell* sum = nullptr;
};

/// Adds a short row of floats to a sum, four at a time. The processor cannot predict where a short
/// loop ends, which costs as much as a dozen additions, so there is no second loop for what is left
/// over. Instead the last iteration adds zeros, which change no sum that started at 0.0. Unless
/// `values` is null, three cells after the last must be readable.
inline double add_few(double sum, const Cell* values, std::size_t count) {
  constexpr std::size_t kInTurn = 4;
  static constexpr std::array<Cell, 2 * kInTurn> kKept{kTrue, kTrue, kTrue, kTrue};
  for (; count >= kInTurn; count -= kInTurn, values += kInTurn)
    for (std::size_t i = 0; i < kInTurn; ++i) sum += std::bit_cast<double>(values[i]);
  for (std::size_t i = 0; i + 1 < kInTurn && values != nullptr; ++i)
    sum += std::bit_cast<double>(values[i] & kKept[kInTurn - count + i]);
  return sum;
}

/// Each addition in a sum must wait for the one before, so the processor would mostly idle. This
/// keeps several sums going at once, and each in its order. No two may share a `sum`.
void add_side_by_side(std::span<const FloatSum> sums);

}  // namespace kumiko::engine
