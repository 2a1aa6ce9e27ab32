#pragma once

#include <span>

#include "core/columnar/graph.hpp"

namespace kumiko::columnar {

/// When a term is computed, and whether it outlives its chunk.
struct Timing {
  bool is_needed = false;
  bool is_result = false;
  bool is_stored = false;
  /// The terms of one space and phase share a sweep. A column can be read from the next phase on.
  std::size_t phase = 0;
};

using Schedule = IdVector<TermId, Timing>;

/// Stores as little as it can while computing each term once. The exception is a grid of pairs,
/// which is computed again by each sweep that needs it, rather than stored.
Schedule make_schedule(const Graph& graph, std::span<const TermId> results);

}  // namespace kumiko::columnar
