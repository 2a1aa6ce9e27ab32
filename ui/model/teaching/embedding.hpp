#pragma once

#include <set>
#include <span>
#include <string>

#include "ui/model/workspace/workspace.hpp"

namespace kumiko::ui {

// An embedded playground shows only the panes that its link names.

struct EmbeddedPanes {
  std::set<Area> areas;
  std::vector<std::size_t> columns;  ///< If there are none, the workspace's own are shown.
  std::vector<std::string> unknown_names;
};

/// A name is that of an area, or the name, title or pass of a stage. Without any, the workspace's
/// arrangement decides.
EmbeddedPanes find_embedded_panes(std::span<const std::string> names, const Settings& settings);

/// The names that stand for an arrangement, such as "schema,input,results".
std::string usual_embedded_panes(const Settings& settings);

}  // namespace kumiko::ui
