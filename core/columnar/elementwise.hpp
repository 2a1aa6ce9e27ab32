#pragma once

#include <span>
#include <vector>

#include "core/columnar/loop_choice.hpp"
#include "core/columnar/store.hpp"

namespace kumiko::columnar {

/// Where a step may put its result.
struct Target {
  Cell* cells = nullptr;
  Mark* marks = nullptr;
};

/// Computes elementwise terms for one chunk at a time. A typed loop does the ordinary lanes; those
/// that are marked, or that it left in doubt, go to the kernels, which define the language.
class Elementwise {
 public:
  Elementwise(Store& store, const SimdLoops& simd) : store_(store), simd_(simd) {}

  Lanes compute(const Term& term, const Method& method, std::span<const Lanes> operands,
                std::size_t count, const Target& target);

  bool has_temporaries() const { return scratch_.bytes() > 0; }
  /// Frees the strings, decimals and boxes of the chunk.
  void end_chunk() { scratch_.clear(); }

 private:
  void run_loop(Loop loop);
  void select_marks();
  void gather();
  void settle_marked(std::size_t lane);
  void settle_logic(std::size_t lane);
  void settle_by_kernel(std::size_t lane);
  Value apply_kernel();
  void set(std::size_t lane, Cell cell, Mark mark);
  void count_large_values(const Lanes& lanes, Kind kind);

  Store& store_;
  const SimdLoops& simd_;
  Heap scratch_{Heap::Life::Temporary};
  std::vector<std::uint32_t> doubts_;
  std::vector<Value> arguments_;

  // The computation at hand.
  const Term* term_ = nullptr;
  std::span<const Lanes> operands_;
  std::size_t count_ = 0;
  Target target_;
  bool has_marks_ = false;
  /// The fault that a null in this operand causes, once the kernel has said so for one lane.
  const Lanes* null_operand_ = nullptr;
  Mark null_fault_ = 0;
};

}  // namespace kumiko::columnar
