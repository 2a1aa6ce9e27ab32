#pragma once

#include <functional>

#include "ui/model/inspector/column_line.hpp"

namespace kumiko::ui {

// These functions turn listings into the lines of columns, marked with what has changed.

/// A listing as a column shows it, with the stage that its ops stand in.
struct StageListing {
  const Listing& listing;
  std::size_t stage = 0;
  bool has_ops = true;  ///< Otherwise its subjects are no instructions of LIR.
};

/// Says what happened to the lines with this subject, or gives null if nothing did.
using ChangeFinder = std::function<const inspect::OpChange*(std::uint32_t subject)>;

ColumnLines plain_lines(const StageListing& from);
/// Marks a line, and leaves its label alone.
void mark_change(ColumnLine& line, const inspect::OpChange& change);

struct DiffLines {
  ColumnLines before;  ///< Empty unless the two are side by side.
  ColumnLines after;
};

/// Side by side, both columns get a line for each row. Otherwise the lines that are gone stand
/// among those of `after`.
DiffLines diff_lines(const StageListing& before, const StageListing& after,
                     const ChangeFinder& find_change, bool is_side_by_side);

}  // namespace kumiko::ui
