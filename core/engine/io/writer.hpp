#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/budget.hpp"
#include "core/base/diagnostic.hpp"
#include "core/engine/exec/store.hpp"
#include "core/engine/io/json_text.hpp"

namespace kumiko::engine {

/// Writes the results in a store as JSON, straight from their columns. This is where a failed
/// position becomes a run error: the first one met is reported.
class Writer {
 public:
  explicit Writer(Store& store) : store_(store) {}

  /// True once every result is written, or there is an error.
  bool advance(Budget& budget);
  const std::optional<Diagnostic>& error() const { return error_; }
  /// One for each request of the plan.
  std::vector<std::string> take_texts() { return std::move(texts_); }

 private:
  /// What to write at each position: the cell of one column, or a record.
  struct Layout {
    Kind kind = Kind::Boxed;
    const Column* column = nullptr;  ///< For a record, its presence, unless it is always there.
    bool is_record = false;
    bool is_hash = false;
    std::string key;  ///< If it is a member of a hash.
    std::vector<Layout> members;
  };

  Layout layout_of(PlanNodeId id) const;
  static std::uint64_t bulk_of_boxes(const Layout& layout, std::size_t positions);
  void begin_result();
  void step();
  void write_part_of_row();
  void write_position(const Layout& layout, std::size_t place);
  void write_value(const Value& value);

  Store& store_;
  std::vector<std::string> texts_;
  std::size_t bytes_finished_ = 0;
  std::optional<Diagnostic> error_;

  // The result being written.
  JsonText text_;
  Layout layout_;
  const IterationDomain* domain_ = nullptr;
  std::optional<Odometer> rows_;
  std::size_t place_ = 0;
  std::size_t row_end_ = 0;
};

}  // namespace kumiko::engine
