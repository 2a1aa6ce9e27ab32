#include "core/engine/storage/column.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <new>

namespace kumiko::engine {
namespace {

constexpr std::size_t kCacheLine = 64;

}  // namespace

void Cells::reserve(std::size_t capacity) {
  if (capacity > std::numeric_limits<std::size_t>::max() / (2 * sizeof(Cell)))
    throw std::bad_alloc();
  const std::ptrdiff_t old_offset = reinterpret_cast<char*>(data_) - memory_.get();
  std::size_t bytes = (capacity + kBlock) * sizeof(Cell) + kCacheLine;
  char* old_memory = memory_.release();
  void* aligned = std::realloc(old_memory, bytes);
  memory_.reset(aligned != nullptr ? static_cast<char*>(aligned) : old_memory);
  if (aligned == nullptr) throw std::bad_alloc();

  data_ = static_cast<Cell*>(std::align(kCacheLine, sizeof(Cell), aligned, bytes));
  if (aligned != memory_.get() + old_offset)
    std::memmove(data_, memory_.get() + old_offset, size_ * sizeof(Cell));
  capacity_ = capacity;
}

void Cells::resize(std::size_t size) {
  if (size > capacity_ || !is_allocated()) reserve(std::max(size, 2 * size_));
  size_ = size;
}

void Cells::extend(std::size_t size) {
  const std::size_t old_size = size_;
  resize(std::max(size, old_size));
  std::fill(data_ + old_size, data_ + size_, 0);
}

Tag* Column::writable_tags() {
  tags.extend(cells.size());
  return tags.data();
}

void Column::set_tag(std::size_t position, Tag tag) {
  if (tag != 0 || tags.is_allocated()) writable_tags()[position] = tag;
}

void Column::spread_single_value() {
  std::fill_n(cells.data(), kBlock, Cell{cells[0]});
  if (tags.is_allocated()) std::fill_n(tags.data(), kBlock, Tag{tags[0]});
}

}  // namespace kumiko::engine
