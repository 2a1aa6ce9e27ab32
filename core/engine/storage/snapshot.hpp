#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/engine/storage/heap.hpp"
#include "core/engine/storage/tags.hpp"
#include "core/sema/trees/axes.hpp"

/// A snapshot keeps results as columns, for a program that shows them rather than prints them.
namespace kumiko::engine {

/// How the positions of a result nest. At level 0 there is one array; each element of a level's
/// arrays is an array of the next, and those of the last level are the positions.
struct Shape {
  /// For each level, where each of its arrays starts, and then where the last one ends.
  std::vector<std::vector<std::uint32_t>> starts;
  /// The array whose elements are the positions, unless they are pairs or there is just one.
  sema::FieldId elements_of;

  std::size_t rank() const { return starts.size(); }
  std::size_t size() const { return starts.empty() ? 1 : starts.back().back(); }
  std::size_t length(std::size_t level, std::size_t array) const {
    return starts[level][array + 1] - starts[level][array];
  }
  /// The index at each level that leads to a position.
  std::vector<std::size_t> indexes(std::size_t position) const;
};

/// A value for each position: one column, or for a tuple or hash a part for each member.
struct Part {
  /// As a schema would say it: `rows`, `rows.amount`, `pair[0]`.
  std::string name;
  std::string key;  ///< If it is a member of a hash.
  Kind kind = Kind::Boxed;
  std::vector<Cell> cells;  ///< Empty for a record.
  std::vector<Tag> tags;    ///< Empty if there are none. A record's are repeated in its members.
  std::map<Tag, Value> faults;

  bool is_record = false;
  bool is_hash = false;
  std::vector<Part> members;

  Value at(std::size_t position) const;
  /// Booleans count as 0 and 1. NaN stands for null and for all else.
  double number_at(std::size_t position) const;
  bool holds_numbers() const;
  /// The parts that are columns, in order.
  std::vector<const Part*> columns() const;
};

struct Result {
  sema::AxisList axes;
  std::vector<std::string> axis_names;
  std::shared_ptr<const Shape> shape;
  Part values;

  const std::string& name() const { return values.name; }
};

/// It owns all that it points to, so it outlives the evaluation that it was taken from.
struct Snapshot {
  std::vector<Result> results;
  Heap heap;
  bool has_fault = false;

  const Result* find(std::string_view name) const;
};

}  // namespace kumiko::engine
