#pragma once

#include <vector>

#include "core/engine/storage/extents.hpp"

namespace kumiko::engine {

/// A run is the lanes of a chunk that lie in one row, which is one innermost array. An empty row
/// has a run too.
struct Run {
  std::size_t row = 0;  ///< Its place in the domain without the last level.
  std::size_t count = 0;
  bool opens_row = true;
  bool closes_row = true;
};

/// A chunk is the positions that go through a pipeline together. They are few enough to stay in the
/// cache, and each is called a lane.
struct Chunk {
  std::size_t first = 0;  ///< The place of the first lane in its domain; across rows, of its row.
  std::size_t count = 0;
  std::vector<Run> runs;

  std::size_t depth = 0;
  /// The level that goes up by one from lane to lane of a run.
  int moving = kNoLevel;
  /// For each run, the `depth` coordinates of its first lane.
  std::vector<std::int64_t> coordinates;

  const std::int64_t* at(std::size_t run) const { return coordinates.data() + run * depth; }
};

/// How a domain is cut into chunks.
enum class Order : std::uint8_t {
  /// Lanes are consecutive positions.
  AlongRows,
  /// Each lane is in a different row of a grid, and all are at the same index. A float sum must add
  /// its values in order, so one sum cannot be vectorised, but many sums can run side by side.
  AcrossRows,
};

class Chunker {
 public:
  Chunker(const Extents& extents, DomainId domain, Order order, std::size_t lanes);

  /// Moves on to the next chunk, which may be empty. False if there are no more.
  bool next();
  const Chunk& chunk() const { return chunk_; }

 private:
  bool next_along_rows();
  bool next_across_rows();
  /// Looks a little further for a row. False at the end.
  bool seek_row();
  void take_run(std::size_t count);
  void take_sibling_rows();

  const Extents& extents_;
  const IterationDomain& domain_;
  Order order_;
  std::size_t lanes_;
  /// The domain whose rows are cut into runs: across rows, the grid without its last level.
  const IterationDomain& cut_;
  Odometer rows_;
  std::size_t rows_seen_ = 0;
  bool is_in_row_ = false;
  Range row_;
  std::int64_t taken_ = 0;
  std::int64_t places_left_ = 0;  ///< Across rows only.
  Chunk chunk_;
};

}  // namespace kumiko::engine
