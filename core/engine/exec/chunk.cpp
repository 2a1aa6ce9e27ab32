#include "core/engine/exec/chunk.hpp"

#include <algorithm>
#include <utility>

namespace kumiko::engine {

Chunker::Chunker(const Extents& extents, DomainId domain, Order order, std::size_t lanes)
    : extents_(extents),
      domain_(extents[domain]),
      order_(order),
      lanes_(lanes),
      cut_(order == Order::AcrossRows ? extents[domain_.outer] : domain_),
      rows_(extents, cut_.outer ? cut_.outer : IterationDomains::kScalar),
      chunk_{.depth = domain_.levels.size(), .moving = cut_.last()} {
  chunk_.coordinates.resize(chunk_.depth * (lanes + 1));
}

bool Chunker::next() {
  if (places_left_ > 0) {
    --places_left_;
    ++chunk_.coordinates[chunk_.depth - 1];
    return true;
  }
  chunk_.first += chunk_.count;
  chunk_.count = 0;
  chunk_.runs.clear();
  return order_ == Order::AlongRows ? next_along_rows() : next_across_rows();
}

inline bool Chunker::seek_row() {
  const Odometer::Event event = rows_.next();
  if (event != Odometer::Event::Position) return event != Odometer::Event::End;
  is_in_row_ = true;
  ++rows_seen_;
  row_ = cut_.levels.empty() ? Range{0, 1} : extents_.range(cut_.levels.back(), rows_.at());
  taken_ = 0;
  return true;
}

inline void Chunker::take_run(std::size_t count) {
  std::int64_t* at = chunk_.coordinates.data() + chunk_.runs.size() * chunk_.depth;
  for (int level = 0; level <= chunk_.moving; ++level)
    at[level] = level < chunk_.moving ? rows_.at()[level] : row_.start + taken_;
  Run& run = chunk_.runs.emplace_back();
  run.row = rows_seen_ - 1;
  run.count = count;
  run.opens_row = taken_ == 0;
  taken_ += static_cast<std::int64_t>(count);
  is_in_row_ = taken_ < row_.length;
  run.closes_row = !is_in_row_;
  chunk_.count += count;
}

/// A short cut for many short rows: those that follow in the same array, as long as they fit whole.
void Chunker::take_sibling_rows() {
  const std::size_t depth = chunk_.depth;
  const std::size_t first_run = chunk_.runs.size();
  const std::size_t first_row = rows_seen_;
  const Cell* lengths = extents_.lengths(cut_.levels.back()) + first_row;
  const auto most = std::min(static_cast<std::size_t>(rows_.siblings_left()), lanes_ - first_run);
  std::size_t taken = 0;
  Cell room = lanes_ - chunk_.count;
  for (; taken < most && lengths[taken] <= room; ++taken) room -= lengths[taken];

  chunk_.runs.resize(first_run + taken);
  Run* runs = chunk_.runs.data() + first_run;
  std::int64_t* at = chunk_.coordinates.data() + first_run * depth;
  for (std::size_t level = 0; level + 2 < depth; ++level) {
    const std::int64_t same = rows_.at()[level];
    for (std::size_t i = 0; i < taken; ++i) at[i * depth + level] = same;
  }
  std::int64_t start = row_.start + row_.length;
  for (std::size_t i = 0; i < taken; ++i) {
    runs[i] = {first_row + i, static_cast<std::size_t>(lengths[i])};
    at[i * depth + depth - 2] = static_cast<std::int64_t>(first_row + i);
    at[i * depth + depth - 1] = start;
    start += static_cast<std::int64_t>(runs[i].count);
  }
  chunk_.count = lanes_ - static_cast<std::size_t>(room);
  rows_seen_ += taken;
  rows_.skip_siblings(static_cast<std::int64_t>(taken));
}

bool Chunker::next_along_rows() {
  // Counting iterations as well as lanes lets a pipeline over countless empty arrays pause.
  for (std::size_t turn = 0; turn < lanes_ && std::max(chunk_.count, chunk_.runs.size()) < lanes_;
       ++turn) {
    if (!is_in_row_ && !seek_row()) return !chunk_.runs.empty();
    if (!is_in_row_) continue;
    const auto left = static_cast<std::size_t>(row_.length - taken_);
    const std::size_t room = lanes_ - chunk_.count;
    // A chunk of one run reads its columns in place, which is worth a few idle lanes.
    if (left > room && chunk_.count >= lanes_ / 2) break;
    take_run(std::min(left, room));
    if (!is_in_row_ && !cut_.is_grid && rows_.siblings_left() > 0) take_sibling_rows();
  }
  return true;
}

bool Chunker::next_across_rows() {
  if (!is_in_row_ && !seek_row()) return false;
  if (!is_in_row_) return true;
  const Range places = extents_.range(domain_.levels.back(), rows_.at());
  take_run(std::min(static_cast<std::size_t>(row_.length - taken_), lanes_));
  chunk_.coordinates[chunk_.depth - 1] = places.start;
  places_left_ = chunk_.count > 0 ? places.length - 1 : 0;
  if (places.length == 0) chunk_.first += std::exchange(chunk_.count, 0);
  return true;
}

}  // namespace kumiko::engine
