#pragma once

#include <cstdlib>
#include <memory>

#include "core/engine/storage/cell.hpp"
#include "core/engine/storage/zone_map.hpp"

namespace kumiko::engine {

/// A growing array of cells that starts on a cache line and has a block to spare at its end.
/// Unlike a vector it leaves new cells unwritten, and can grow without being copied.
class Cells {
 public:
  Cell* data() { return data_; }
  const Cell* data() const { return data_; }
  Cell& operator[](std::size_t position) { return data_[position]; }
  const Cell& operator[](std::size_t position) const { return data_[position]; }
  std::size_t size() const { return size_; }
  std::size_t capacity() const { return capacity_; }

  void reserve(std::size_t capacity);
  void resize(std::size_t size);
  /// New cells are 0.
  void extend(std::size_t size);
  void push_back(Cell cell) {
    if (size_ == capacity_) reserve(2 * size_ + kBlock);
    data_[size_++] = cell;
  }
  void append(const Cell* cells, std::size_t count);

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  std::unique_ptr<char, Free> memory_;
  Cell* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

/// One value for each position of a domain, in the order in which they are written.
struct Column {
  Cells cells;
  Cells tags;  ///< It is sized only once a position is tagged, and is 0 outside `tagged`.
  ZoneMap tagged;

  // A kernel needs these three; see statistics.hpp.
  bool has_statistics = false;
  ZoneMap wide;
  int exponent = 0;  ///< Of every decimal outside `wide`.

  /// If a limit kept the column from being computed, this error stands for all of it.
  Tag refusal = 0;

  Tag tag(std::size_t position) const { return tagged.any() ? tags[position] : 0; }
  /// A position is tagged once at most.
  void set_tag(std::size_t position, Tag tag);

  Lanes lanes(std::size_t first, std::size_t count) const {
    return {cells.data() + first, tagged.any_in(first, count) ? tags.data() + first : nullptr};
  }
  /// Whether a kernel may read all of it, or these cells.
  bool is_all_ordinary() const { return !tagged.any() && !wide.any(); }
  bool is_ordinary(std::size_t first, std::size_t count) const {
    return !tagged.any_in(first, count) && !wide.any_in(first, count);
  }

  /// For a column of one value: repeats it over a block, so that loops can read it in place.
  void spread_single_value();
  /// Forgets the values, but keeps their memory.
  void clear();
};

}  // namespace kumiko::engine
