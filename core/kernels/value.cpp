#include "core/kernels/value.hpp"

#include <algorithm>

namespace kumiko {

/// Facts about the contents are gathered once, so that nobody has to search a nested value.
template <class Item>
struct Value::Container {
  std::vector<Item> items;
  const Value* first_fault = nullptr;
  bool has_infinite_decimal = false;
  int depth = 1;
  std::uint64_t bulk = 1;
  /// For a large object: its members in the order of their keys.
  std::vector<const Item*> by_key;

  explicit Container(std::vector<Item> contents) : items(std::move(contents)) {
    for (const Item& item : items) {
      const Value& value = value_of(&item);
      if (first_fault == nullptr) first_fault = value.first_fault();
      has_infinite_decimal = has_infinite_decimal || value.has_infinite_decimal();
      depth = std::max(depth, value.depth() + 1);
      bulk += key_bytes(&item) + value.bulk() + 1;
    }
  }
  static const Value& value_of(const Value* item) { return *item; }
  static const Value& value_of(const Member* member) { return member->second; }
  static std::size_t key_bytes(const Value* /*item*/) { return 0; }
  static std::size_t key_bytes(const Member* member) { return member->first.size(); }
};

Value Value::null_from(NullOrigin origin) {
  return Value(Storage(std::make_shared<const NullOrigin>(std::move(origin))));
}
Value Value::string(std::string text) {
  return Value(Storage(std::make_shared<const std::string>(std::move(text))));
}
Value Value::list(std::vector<Value> items) {
  return Value(Storage(std::make_shared<const Container<Value>>(std::move(items))));
}
Value Value::object(std::vector<Member> members) {
  constexpr std::size_t kMostSearchedInTurn = 32;
  auto object = std::make_shared<Container<Member>>(std::move(members));
  if (object->items.size() > kMostSearchedInTurn) {
    for (const Member& member : object->items) object->by_key.push_back(&member);
    std::ranges::sort(object->by_key, {}, &Member::first);
  }
  return Value(Storage(Shared<Container<Member>>(std::move(object))));
}
Value Value::fault(Fault fault) {
  return Value(Storage(std::make_shared<const Fault>(std::move(fault))));
}

std::span<const Value> Value::items() const {
  return std::get<Shared<Container<Value>>>(storage_)->items;
}
std::span<const Value::Member> Value::members() const {
  return std::get<Shared<Container<Member>>>(storage_)->items;
}

const Value* Value::find(std::string_view key) const {
  const std::vector<const Member*>& by_key = std::get<Shared<Container<Member>>>(storage_)->by_key;
  if (!by_key.empty()) {
    const auto found = std::ranges::lower_bound(by_key, key, std::less(), &Member::first);
    return found != by_key.end() && (*found)->first == key ? &(*found)->second : nullptr;
  }
  for (const Member& member : members())
    if (member.first == key) return &member.second;
  return nullptr;
}

const Value* Value::first_fault() const {
  switch (kind()) {
    case ValueKind::Fault: return this;
    case ValueKind::List: return std::get<Shared<Container<Value>>>(storage_)->first_fault;
    case ValueKind::Object: return std::get<Shared<Container<Member>>>(storage_)->first_fault;
    default: return nullptr;
  }
}

bool Value::has_infinite_decimal() const {
  switch (kind()) {
    case ValueKind::Decimal: return as_decimal().is_infinite();
    case ValueKind::List: return std::get<Shared<Container<Value>>>(storage_)->has_infinite_decimal;
    case ValueKind::Object:
      return std::get<Shared<Container<Member>>>(storage_)->has_infinite_decimal;
    default: return false;
  }
}

int Value::depth() const {
  switch (kind()) {
    case ValueKind::List: return std::get<Shared<Container<Value>>>(storage_)->depth;
    case ValueKind::Object: return std::get<Shared<Container<Member>>>(storage_)->depth;
    default: return 0;
  }
}

std::uint64_t Value::bulk() const {
  switch (kind()) {
    case ValueKind::String: return as_string().size() + 2;
    case ValueKind::Decimal: return as_decimal().wide_bytes() + 1;
    case ValueKind::List: return std::get<Shared<Container<Value>>>(storage_)->bulk;
    case ValueKind::Object: return std::get<Shared<Container<Member>>>(storage_)->bulk;
    default: return 1;
  }
}

}  // namespace kumiko
