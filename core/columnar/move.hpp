#pragma once

#include "core/columnar/graph.hpp"

namespace kumiko::columnar {

/// A term read through a view that has at most one shift.
///
/// A Move reads a stored column, and a grid of pairs must not be stored. So arithmetic on a grid is
/// not moved but written anew over moved operands: `shift(a * b)` becomes `shift(a) * shift(b)`.
TermId moved(Graph& graph, ViewId view, TermId id);

}  // namespace kumiko::columnar
