#pragma once

#include <span>
#include <vector>

#include "core/engine/loops/loop.hpp"

namespace kumiko::engine {

struct Assembler;

/// The loops for one kind of number. Those that it has no SIMD form for are null.
struct NumberLoops {
  Loop add, subtract, multiply, divide, square_root, absolute, clamp, smaller, larger;
  Loop less, less_or_equal, greater, greater_or_equal, equal, not_equal;
  RowLoop sum, min, max;
};

/// Two operations in one loop, which saves storing the result of the first and loading it again.
/// The operands of `inner` are `a` and `b`, and the other operands of `outer` are `c` and `d`.
struct Fusion {
  /// For an operation whose operands may change places.
  static constexpr std::size_t kEither = 3;

  Loop inner;
  Loop outer;
  std::size_t place;  ///< Which operand of `outer` is the result of `inner`.
  Loop fused;
};

/// The loops of simd_loops.cpp, as compiled for one instruction set. Every set gives the same bits.
struct SimdLoops {
  const char* name;
  NumberLoops integers;
  NumberLoops floats;
  Loop integer_to_float, both, either, negate, select;
  RowLoop any, all;

  /// Lays pieces of a column end to end.
  void (*gather_pieces)(const Piece* pieces, std::size_t count, const Cell* column, Cell* out);
  /// Adds a float to each of exactly `count` sums.
  void (*add_to_sums)(const Lanes& values, std::size_t count, Cell* sums);

  std::span<const Fusion> fusions;

  /// If there is one, it makes machine code for pipelines over at least this many positions.
  const Assembler* assembler = nullptr;
  double fewest_assembled = 0;
};

/// The loops for each instruction set that this processor has, the widest last.
std::vector<SimdLoops> supported_simd();
const SimdLoops& widest_simd();

}  // namespace kumiko::engine
