#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace kumiko {

/// An index into one kind of table. The tag keeps the ids of different tables apart.
template <class Tag>
struct Id {
  static constexpr std::uint32_t kNone = 0xFFFFFFFF;
  std::uint32_t index = kNone;

  static constexpr Id at(std::size_t position) { return {static_cast<std::uint32_t>(position)}; }
  constexpr explicit operator bool() const { return index != kNone; }
  friend constexpr auto operator<=>(Id, Id) = default;
};

/// For unordered containers of ids.
struct IdHash {
  template <class Tag>
  std::size_t operator()(Id<Tag> id) const noexcept {
    return id.index;
  }
};

/// A vector that is indexed by one kind of id.
template <class IdType, class Item>
class IdVector {
 public:
  IdVector() = default;
  explicit IdVector(std::size_t size, const Item& fill = {}) : items_(size, fill) {}

  IdType add(Item item) {
    items_.push_back(std::move(item));
    return IdType::at(items_.size() - 1);
  }
  void resize(std::size_t size) { items_.resize(size); }

  decltype(auto) operator[](IdType id) { return items_[id.index]; }
  decltype(auto) operator[](IdType id) const { return items_[id.index]; }
  std::size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

  /// Every id of the table, in order.
  std::vector<IdType> ids() const {
    std::vector<IdType> all(items_.size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = IdType::at(i);
    return all;
  }

 private:
  std::vector<Item> items_;
};

}  // namespace kumiko
