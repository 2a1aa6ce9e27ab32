#pragma once

#include <cstdlib>
#include <memory>

#include "core/engine/storage/cell.hpp"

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
  bool is_allocated() const { return memory_ != nullptr; }

  void resize(std::size_t size);
  /// New cells are 0.
  void extend(std::size_t size);
  void push_back(Cell cell) {
    if (size_ == capacity_) reserve(2 * size_ + kBlock);
    data_[size_++] = cell;
  }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };
  void reserve(std::size_t capacity);

  std::unique_ptr<char, Free> memory_;
  Cell* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

/// One value for each position of a domain, in the order in which they are written.
struct Column {
  Cells cells;
  Cells tags;  ///< Allocated only once a position is tagged.

  Tag tag(std::size_t position) const { return tags.is_allocated() ? tags[position] : 0; }
  void set_tag(std::size_t position, Tag tag);
  /// Room for tags beside all the cells there are.
  Tag* writable_tags();

  Lanes lanes_from(std::size_t position) const {
    return {cells.data() + position, tags.is_allocated() ? tags.data() + position : nullptr};
  }
  /// For a column of one value: repeats it over a block, so that loops can read it in place.
  void spread_single_value();
};

}  // namespace kumiko::engine
