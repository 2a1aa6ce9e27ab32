#pragma once

#include <optional>

#include "core/columnar/chunk.hpp"
#include "core/columnar/loop_choice.hpp"
#include "core/columnar/store.hpp"
#include "core/kernels/accumulator.hpp"

namespace kumiko::columnar {

/// Feeds the chunks of a sweep to one reducer. A row's running result lives in the result column,
/// so a row may span any number of chunks.
class Reduction {
 public:
  Reduction(Store& store, TermId id, RowLoop loop);

  /// For `Order::AlongRows`. The step of the values must be 1.
  void add_along_rows(const Chunk& chunk, const Lanes& values);
  /// For `Order::AcrossRows`: a float sum whose column started as zeros.
  void add_across_rows(const Chunk& chunk, const Lanes& values, const SimdLoops& simd);

 private:
  bool add_by_loop(const Run& run, const Cell* values);
  void add_by_kernel(const Run& run, const Lanes& values, std::size_t first_lane);
  Accumulator start() const { return {term_->function, type_of(term_->kind), term_->site}; }

  Store* store_;
  TermId id_;
  const Term* term_;
  Column* result_;
  RowLoop loop_;
  /// Takes over for the rest of a row once the loop cannot go on.
  std::optional<Accumulator> accumulator_;
};

}  // namespace kumiko::columnar
