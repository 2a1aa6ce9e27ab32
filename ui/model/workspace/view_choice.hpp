#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// A view is one way to show the results: as a table, tree, grid, plot or JSON.

namespace kumiko::ui {

enum class View { Table, Tree, Grid, Plot, Json };

struct ViewInfo {
  View view;
  std::string_view name;  ///< In a stored workspace.
  const char* title;
  std::string_view needs;
};

inline constexpr auto kViews = std::to_array<ViewInfo>({
    {View::Table, "table", "Table", ""},
    {View::Tree, "tree", "Tree", ""},
    {View::Grid, "grid", "Grid", "A grid needs numbers or booleans over two axes"},
    {View::Plot, "plot", "Plot", "A plot needs numbers over an axis"},
    {View::Json, "json", "JSON", ""},
});

/// How someone wants the results shown. What is left open, or no longer fits, follows their shape.
struct ViewChoice {
  std::optional<View> view;
  // These name columns.
  std::string grid;
  std::string x;  ///< Empty for the position.
  std::vector<std::string> y;
  std::optional<bool> has_lines;

  bool operator==(const ViewChoice&) const = default;
};

}  // namespace kumiko::ui
