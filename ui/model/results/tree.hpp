#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/engine/storage/snapshot.hpp"
#include "ui/model/language/highlight.hpp"
#include "ui/model/workspace/inspector_settings.hpp"

// The tree view shows results as rows that open and close.

namespace kumiko::ui {

struct TreeRow {
  std::string path;  ///< Stays the same from one snapshot to the next.
  std::size_t depth = 0;
  std::string label;
  std::string text;
  Style style = Style::Plain;
  bool can_open = false;
  bool is_open = false;
  std::optional<CellSubject> cell;  ///< Set if it is one value of an output, or a part of one.
};

/// The rows that are in sight. Small outputs start open, and `toggled` holds the paths that have
/// been clicked. Long arrays are grouped in ranges, so no click adds more than a hundred rows.
std::vector<TreeRow> tree_rows(const engine::Snapshot& snapshot,
                               const std::set<std::string>& toggled);

}  // namespace kumiko::ui
