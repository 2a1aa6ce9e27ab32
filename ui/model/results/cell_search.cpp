#include "ui/model/results/cell_search.hpp"

#include <utility>

#include "ui/model/results/value_display.hpp"

namespace kumiko::ui {

CellSearch::CellSearch(std::shared_ptr<const engine::Snapshot> snapshot, Query query)
    : snapshot_(std::move(snapshot)), query_(std::move(query)) {
  if (snapshot_ && !query_.text.empty()) sheets_ = sheets_of(*snapshot_);
}

void CellSearch::advance(Budget budget) {
  constexpr std::int64_t kUnitsPerCell = 100;
  constexpr std::size_t kWholeText = SIZE_MAX / 2;
  while (!is_done() && !budget.exhausted()) {
    const Sheet& sheet = sheets_[next_.sheet];
    for (next_.column = 0; next_.column < sheet.columns.size(); ++next_.column) {
      const engine::Part& column = *sheet.columns[next_.column];
      const std::string text =
          next_.row == 0 ? column.name : preview(column.at(next_.row - 1), kWholeText);
      if (!find_all(text, query_).empty()) matches_.push_back(next_);
      budget.spend(kUnitsPerCell + static_cast<std::int64_t>(text.size()));
    }
    if (++next_.row > sheet.shape->size()) next_ = {next_.sheet + 1};
  }
}

void CellSearch::move(bool forwards) {
  if (!matches_.empty())
    current_ = (current_ + (forwards ? 1 : matches_.size() - 1)) % matches_.size();
}

}  // namespace kumiko::ui
