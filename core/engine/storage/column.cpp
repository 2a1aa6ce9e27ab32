#include "core/engine/storage/column.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <new>

#include "core/base/huge_pages.hpp"

namespace kumiko::engine {
namespace {

constexpr std::size_t kCacheLine = 64;

}  // namespace

void Cells::reserve(std::size_t capacity) {
  if (capacity <= capacity_ && memory_ != nullptr) return;
  if (capacity > std::numeric_limits<std::size_t>::max() / (2 * sizeof(Cell)))
    throw std::bad_alloc();
  const std::ptrdiff_t old_offset = reinterpret_cast<char*>(data_) - memory_.get();
  std::size_t bytes = (capacity + kBlock) * sizeof(Cell) + kCacheLine;
  char* old_memory = memory_.release();
  void* aligned = std::realloc(old_memory, bytes);
  memory_.reset(aligned != nullptr ? static_cast<char*>(aligned) : old_memory);
  if (aligned == nullptr) throw std::bad_alloc();
  prefer_huge_pages(aligned, bytes);

  data_ = static_cast<Cell*>(std::align(kCacheLine, sizeof(Cell), aligned, bytes));
  if (aligned != memory_.get() + old_offset)
    std::memmove(data_, memory_.get() + old_offset, size_ * sizeof(Cell));
  capacity_ = capacity;
}

void Cells::resize(std::size_t size) {
  if (size > capacity_ || memory_ == nullptr) reserve(std::max(size, 2 * size_));
  size_ = size;
}

void Cells::extend(std::size_t size) {
  const std::size_t old_size = size_;
  resize(std::max(size, old_size));
  std::fill(data_ + old_size, data_ + size_, 0);
}

void Cells::append(const Cell* cells, std::size_t count) {
  if (count == 0) return;
  resize(size_ + count);
  std::copy_n(cells, count, data_ + size_ - count);
}

void Column::set_tag(std::size_t position, Tag tag) {
  if (tag == 0) return;
  if (tags.size() < cells.size()) tags.extend(cells.size());
  tags[position] = tag;
  tagged.mark(position);
}

void Column::spread_single_value() {
  std::fill_n(cells.data(), kBlock, Cell{cells[0]});
  if (tagged.any()) std::fill_n(tags.data(), kBlock, Tag{tags[0]});
}

void Column::clear() {
  if (cells.size() > 0) cells.resize(0);
  // Zeroing only the zones in use keeps one null from costing a pass over the whole column.
  for (std::size_t at = 0; tagged.any() && at < tags.size(); at += ZoneMap::kCellsInZone) {
    if (tagged.any_in(at, 1))
      std::fill_n(&tags[at], std::min(ZoneMap::kCellsInZone, tags.size() - at), 0);
  }
  tagged.clear();
  wide.clear();
  has_statistics = false;
  refusal = 0;
}

}  // namespace kumiko::engine
