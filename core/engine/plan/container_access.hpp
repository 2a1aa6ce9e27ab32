#pragma once

#include <optional>

#include "core/engine/plan/graph.hpp"
#include "core/sema/trees/snast.hpp"

namespace kumiko::engine {

/// An operand that is still in its own domain, and the index map through which its user reads it.
struct Operand {
  PlanNodeId planned;
  IndexMapId index_map;
};

/// Lowers `size`, `at`, `fetch` or a fold straight onto the columns of a record or an input array.
/// Gives nothing if the container has to be boxed. `key` is the index or key, in the node's domain.
std::optional<PlanNodeId> access_columns(Graph& graph, const sema::Inputs& inputs,
                                         const snast::Node& node, const Operand& container,
                                         PlanNodeId key);

}  // namespace kumiko::engine
