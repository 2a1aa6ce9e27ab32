#pragma once

#include <optional>

#include "core/columnar/graph.hpp"
#include "core/sema/snast.hpp"

namespace kumiko::columnar {

/// An operand that is still in its own space, and the view through which its user reads it.
struct Operand {
  TermId term;
  ViewId view;
};

/// Lowers `size`, `at`, `fetch` or a fold straight onto the columns of a record or an input array.
/// Gives nothing if the container has to be boxed. `key` is the index or key, in the node's space.
std::optional<TermId> access_columns(Graph& graph, const sema::Inputs& inputs,
                                     const snast::Node& node, const Operand& container, TermId key);

}  // namespace kumiko::columnar
