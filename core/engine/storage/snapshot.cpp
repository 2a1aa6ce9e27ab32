#include "core/engine/storage/snapshot.hpp"

#include <algorithm>
#include <limits>

namespace kumiko::engine {

std::vector<std::size_t> Shape::indexes(std::size_t position) const {
  std::vector<std::size_t> found(rank());
  for (std::size_t level = rank(); level-- > 0;) {
    // Empty arrays start where the next one does, so the owner is the last that starts this early.
    const auto owner = std::ranges::upper_bound(starts[level], position) - 1;
    found[level] = position - *owner;
    position = static_cast<std::size_t>(owner - starts[level].begin());
  }
  return found;
}

Value Part::at(std::size_t position) const {
  if (const Tag tag = tags.empty() ? 0 : tags[position]; tag != 0)
    return is_null(tag) ? Value() : faults.at(tag);
  if (!is_record) return value_in(cells[position], kind);
  std::vector<Value> items;
  std::vector<Value::Member> pairs;
  for (const Part& member : members) {
    if (is_hash) pairs.emplace_back(member.key, member.at(position));
    if (!is_hash) items.push_back(member.at(position));
  }
  return is_hash ? Value::object(std::move(pairs)) : Value::list(std::move(items));
}

double Part::number_at(std::size_t position) const {
  constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
  if (!tags.empty() && tags[position] != 0) return kNone;
  switch (kind) {
    case Kind::Integer: return static_cast<double>(static_cast<std::int64_t>(cells[position]));
    case Kind::Float: return std::bit_cast<double>(cells[position]);
    case Kind::Boolean: return cells[position] != 0 ? 1 : 0;
    case Kind::Decimal: return decimal_in(cells[position]).to_float();
    default: return kNone;
  }
}

bool Part::holds_numbers() const {
  return kind == Kind::Integer || kind == Kind::Float || kind == Kind::Decimal;
}

std::vector<const Part*> Part::columns() const {
  if (members.empty()) return {this};
  std::vector<const Part*> all;
  for (const Part& member : members) {
    const std::vector<const Part*> inner = member.columns();
    all.insert(all.end(), inner.begin(), inner.end());
  }
  return all;
}

const Result* Snapshot::find(std::string_view name) const {
  const auto found = std::ranges::find(results, name, &Result::name);
  return found == results.end() ? nullptr : &*found;
}

}  // namespace kumiko::engine
