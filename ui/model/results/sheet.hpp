#pragma once

#include <string>
#include <vector>

#include "core/engine/storage/snapshot.hpp"
#include "ui/model/workspace/inspector_settings.hpp"

namespace kumiko::ui {

/// A sheet is the outputs that have the same axes, as a table with a row for each position. It
/// points into its snapshot.
struct Sheet {
  const engine::Shape* shape = nullptr;
  std::vector<std::string> axes;
  std::vector<const engine::Part*> columns;

  /// `orders × lines`, or `single values` if there are no axes.
  [[nodiscard]] std::string title() const;
};

/// The value of the output that a column is, or is a member of.
CellSubject cell_at(const Sheet& sheet, const engine::Part& column, std::size_t position);

/// The shortest come first, so that a long one hides none.
std::vector<Sheet> sheets_of(const engine::Snapshot& snapshot);

}  // namespace kumiko::ui
