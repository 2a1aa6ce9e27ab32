#pragma once

#include "core/engine/plan/graph.hpp"

namespace kumiko::engine {

/// A node read through an index map that has at most one shift.
///
/// A Move reads a stored column, and a grid of pairs must not be stored. So arithmetic on a grid is
/// not moved but written anew over moved operands: `shift(a * b)` becomes `shift(a) * shift(b)`.
PlanNodeId moved(Graph& graph, IndexMapId index_map, PlanNodeId id);

}  // namespace kumiko::engine
