#pragma once

#include <compare>
#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "core/base/budget.hpp"
#include "ui/model/editor/finder.hpp"
#include "ui/model/results/sheet.hpp"

namespace kumiko::ui {

/// A place in the table of results. Row 0 is a sheet's header, which for single values holds the
/// names.
struct TableCell {
  std::size_t sheet = 0;
  std::size_t row = 0;
  std::size_t column = 0;

  auto operator<=>(const TableCell&) const = default;
};

/// A cell search goes through all the results in short steps, however long they are.
class CellSearch {
 public:
  CellSearch(std::shared_ptr<const engine::Snapshot> snapshot, Query query);

  void advance(Budget budget);
  [[nodiscard]] bool is_done() const { return next_.sheet == sheets_.size(); }
  [[nodiscard]] bool is_for(const engine::Snapshot* snapshot, const Query& query) const {
    return snapshot == snapshot_.get() && query == query_;
  }

  /// Those found so far, in order.
  [[nodiscard]] const std::vector<TableCell>& matches() const { return matches_; }
  /// Which of them is shown. It goes round at the ends.
  [[nodiscard]] std::size_t current() const { return current_; }
  void move(bool forwards);

 private:
  std::shared_ptr<const engine::Snapshot> snapshot_;
  std::vector<Sheet> sheets_;
  Query query_;
  TableCell next_;
  std::vector<TableCell> matches_;
  std::size_t current_ = 0;
};

}  // namespace kumiko::ui
