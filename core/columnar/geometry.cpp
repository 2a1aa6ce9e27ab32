#include "core/columnar/geometry.hpp"

#include <algorithm>

namespace kumiko::columnar {

double Geometry::size(SpaceId space) {
  const Space& shape = spaces_[space];
  if (!shape.is_grid && !shape.levels.empty()) {
    const FieldColumns& array = table_.fields[shape.levels.back().array];
    const std::size_t rows = array.lengths.cells.size();
    return rows == 0
               ? 0
               : static_cast<double>(array.starts.cells[rows - 1] + array.lengths.cells[rows - 1]);
  }
  if (sizes_[space] < 0) {
    Coordinates at{};
    sizes_[space] = count_from(shape, kNoLevel, at);
  }
  return sizes_[space];
}

double Geometry::arrays(SpaceId space) {
  double total = 0;
  for (SpaceId outer = spaces_[space].outer; outer; outer = spaces_[outer].outer)
    total += size(outer);
  return total;
}

/// Levels with the same parent are independent, so their counts multiply, and no pair is visited.
double Geometry::count_from(const Space& space, int parent, Coordinates& at) const {
  double product = 1;
  for (int level = parent + 1; level <= space.last(); ++level) {
    if (space.levels[level].parent != parent) continue;
    const Range elements = range(space.levels[level], at.data());
    auto sum = static_cast<double>(elements.length);
    if (std::ranges::find(space.levels, level, &Level::parent) != space.levels.end()) {
      sum = 0;
      for (at[level] = elements.start; at[level] < elements.start + elements.length; ++at[level])
        sum += count_from(space, level, at);
    }
    if (sum == 0) return 0;
    product *= sum;
  }
  return product;
}

std::int64_t Geometry::place(SpaceId space, const std::int64_t* at) {
  const Space& shape = spaces_[space];
  if (shape.levels.empty()) return 0;
  if (!shape.is_grid) return at[shape.last()];
  const auto row = static_cast<std::size_t>(place(shape.outer, at));
  return row_starts(space)[row] + at[shape.last()] - range(shape.levels.back(), at).start;
}

const std::vector<std::int64_t>& Geometry::row_starts(SpaceId space) {
  std::vector<std::int64_t>& starts = row_starts_[space];
  if (!starts.empty()) return starts;
  Odometer rows(*this, spaces_[space].outer);
  std::int64_t start = 0;
  for (auto event = rows.next(); event != Odometer::Event::End; event = rows.next()) {
    if (event != Odometer::Event::Position) continue;
    starts.push_back(start);
    start += range(spaces_[space].levels.back(), rows.at()).length;
  }
  return starts;
}

}  // namespace kumiko::columnar
