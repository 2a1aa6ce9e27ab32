#include "ui/model/teaching/embedding.hpp"

#include <algorithm>

#include "core/base/ascii.hpp"

namespace kumiko::ui {
namespace {

std::optional<std::size_t> find_column(const PassPipeline& pass_pipeline, const std::string& name) {
  if (const std::optional<std::size_t> named = pass_pipeline.find(name)) return named;
  for (std::size_t at = 0; at < pass_pipeline.columns().size(); ++at) {
    const Column& column = pass_pipeline[at];
    if (lower_case(column.title) == name ||
        (column.is_pass() && pass_pipeline.steps()[column.index - 1].pass == name))
      return at;
  }
  return std::nullopt;
}

std::vector<Area> usual_areas(const Settings& settings) {
  if (settings.layout.arrangement == Arrangement::Data)
    return {Area::Schema, Area::Input, Area::Results};
  return {Area::Schema, Area::Results, Area::Stages};
}

}  // namespace

EmbeddedPanes find_embedded_panes(std::span<const std::string> names, const Settings& settings) {
  EmbeddedPanes panes;
  for (const std::string& written : names) {
    const std::string name = lower_case(written);
    if (const auto area = std::ranges::find(kAreaNames, name); area != kAreaNames.end()) {
      panes.areas.insert(static_cast<Area>(area - kAreaNames.begin()));
    } else if (const std::optional<std::size_t> column =
                   find_column(settings.pass_pipeline, name)) {
      panes.areas.insert(Area::Stages);
      panes.columns.push_back(*column);
    } else {
      panes.unknown_names.push_back(written);
    }
  }
  if (panes.areas.empty())
    for (const Area area : usual_areas(settings)) panes.areas.insert(area);
  return panes;
}

std::string usual_embedded_panes(const Settings& settings) {
  std::string names;
  for (const Area area : usual_areas(settings))
    names.append(names.empty() ? "" : ",").append(kAreaNames.at(static_cast<std::size_t>(area)));
  return names;
}

}  // namespace kumiko::ui
