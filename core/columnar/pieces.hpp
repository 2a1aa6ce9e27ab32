#pragma once

#include <vector>

#include "core/columnar/chunk.hpp"
#include "core/columnar/loop.hpp"
#include "core/columnar/view.hpp"

namespace kumiko::columnar {

/// A broadcast from outside any grid reads at the element of this level. Other views have none.
int broadcast_level(const Geometry& geometry, const View& view);

/// Works out which stretches of a column the lanes of a chunk read through a view. The cost is per
/// row and not per lane, unless the view swaps the axes of a stored grid.
void find_pieces(Geometry& geometry, const View& view, const Chunk& chunk,
                 std::vector<Piece>& pieces);

}  // namespace kumiko::columnar
