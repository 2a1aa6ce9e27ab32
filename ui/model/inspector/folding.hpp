#pragma once

#include <functional>
#include <set>
#include <string>

#include "ui/model/inspector/column_line.hpp"

namespace kumiko::ui {

// Folding hides the children of a tree's node, and long stretches that a pass left unchanged.

struct Folding {
  /// The keys of the nodes that have been folded, and of the stretches that have been unfolded.
  std::set<std::string> toggled;
  /// Says which lines must stay in sight, besides those that have changed. It may be empty.
  std::function<bool(const ColumnLine&)> is_wanted;
  bool is_off = false;
};

/// These return the lines that they hide, each with the key of its fold. `name` is the column's.
ColumnLines fold_tree(ColumnLines& lines, const std::string& name, const Folding& folding);
/// `aligned` is the other column of a pair, or empty. It loses the same rows.
ColumnLines fold_unchanged(ColumnLines& lines, ColumnLines& aligned, const std::string& name,
                           const Folding& folding);

}  // namespace kumiko::ui
