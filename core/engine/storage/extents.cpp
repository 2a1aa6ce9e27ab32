#include "core/engine/storage/extents.hpp"

#include <algorithm>

namespace kumiko::engine {

double Extents::size(DomainId domain) {
  const IterationDomain& shape = domains_[domain];
  if (!shape.is_grid && !shape.levels.empty()) {
    const FieldColumns& array = table_.fields[shape.levels.back().array];
    const std::size_t rows = array.lengths.cells.size();
    return rows == 0
               ? 0
               : static_cast<double>(array.starts.cells[rows - 1] + array.lengths.cells[rows - 1]);
  }
  if (sizes_[domain] < 0) {
    Coordinates at{};
    sizes_[domain] = count_from(shape, kNoLevel, at);
  }
  return sizes_[domain];
}

double Extents::arrays(DomainId domain) {
  double total = 0;
  for (DomainId outer = domains_[domain].outer; outer; outer = domains_[outer].outer)
    total += size(outer);
  return total;
}

/// Levels with the same parent are independent, so their counts multiply, and no pair is visited.
double Extents::count_from(const IterationDomain& domain, int parent, Coordinates& at) const {
  double product = 1;
  for (int level = parent + 1; level <= domain.last(); ++level) {
    if (domain.levels[level].parent != parent) continue;
    const Range elements = range(domain.levels[level], at.data());
    auto sum = static_cast<double>(elements.length);
    if (std::ranges::find(domain.levels, level, &Level::parent) != domain.levels.end()) {
      sum = 0;
      for (at[level] = elements.start; at[level] < elements.start + elements.length; ++at[level])
        sum += count_from(domain, level, at);
    }
    if (sum == 0) return 0;
    product *= sum;
  }
  return product;
}

std::int64_t Extents::place(DomainId domain, const std::int64_t* at) {
  const IterationDomain& shape = domains_[domain];
  if (shape.levels.empty()) return 0;
  if (!shape.is_grid) return at[shape.last()];
  const auto row = static_cast<std::size_t>(place(shape.outer, at));
  return row_starts(domain)[row] + at[shape.last()] - range(shape.levels.back(), at).start;
}

const std::vector<std::int64_t>& Extents::row_starts(DomainId domain) {
  std::vector<std::int64_t>& starts = row_starts_[domain];
  if (!starts.empty()) return starts;
  Odometer rows(*this, domains_[domain].outer);
  std::int64_t start = 0;
  for (auto event = rows.next(); event != Odometer::Event::End; event = rows.next()) {
    if (event != Odometer::Event::Position) continue;
    starts.push_back(start);
    start += range(domains_[domain].levels.back(), rows.at()).length;
  }
  return starts;
}

}  // namespace kumiko::engine
