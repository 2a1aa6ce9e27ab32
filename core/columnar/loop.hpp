#pragma once

#include <vector>

#include "core/columnar/cell.hpp"

/// A loop does one operation on every lane of a chunk, for ordinary values only. It pays no heed to
/// marks, and leaves in doubt whatever might fail; the kernels then settle those lanes one by one.
namespace kumiko::columnar {

class Heap;

struct Batch {
  const Lanes* a = nullptr;
  const Lanes* b = nullptr;  ///< An operation with fewer operands repeats its last.
  const Lanes* c = nullptr;
  Cell* out = nullptr;
  std::size_t count = 0;
  Heap* heap = nullptr;
  std::vector<std::uint32_t>* doubts = nullptr;  ///< Single lanes in doubt.
  const Lanes* d = c;                            ///< Only a fused loop has a fourth operand.
};

/// Returns false to put every lane in doubt.
using Loop = bool (*)(const Batch& batch);

/// Adds the values of a row to a reducer's state. Returns false, with the state unchanged, if in
/// doubt.
using RowLoop = bool (*)(const Cell* values, std::size_t count, Cell& state);

/// Consecutive lanes that a load fills in one way.
struct Piece {
  enum class Source : std::uint8_t { Slice, Repeat, Zero, Null };

  std::size_t place = 0;  ///< In the column that is read.
  std::uint32_t count = 0;
  Source source = Source::Zero;
};

}  // namespace kumiko::columnar
