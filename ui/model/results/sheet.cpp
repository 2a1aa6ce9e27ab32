#include "ui/model/results/sheet.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace kumiko::ui {

std::string Sheet::title() const {
  std::string text;
  for (const std::string& axis : axes) text += (text.empty() ? "" : " × ") + axis;
  return text.empty() ? "single values" : text;
}

CellSubject cell_at(const Sheet& sheet, const engine::Part& column, std::size_t position) {
  return {column.name.substr(0, column.name.find_first_of(".[")), sheet.shape->indexes(position)};
}

std::vector<Sheet> sheets_of(const engine::Snapshot& snapshot) {
  std::vector<Sheet> sheets;
  std::map<sema::AxisList, std::size_t> places;
  for (const engine::Result& result : snapshot.results) {
    const auto [place, is_new] = places.try_emplace(result.axes, sheets.size());
    if (is_new) sheets.push_back({result.shape.get(), result.axis_names});
    for (const engine::Part* column : result.values.columns())
      sheets[place->second].columns.push_back(column);
  }
  std::ranges::sort(sheets, {}, [](const Sheet& sheet) {
    return std::tuple(!sheet.axes.empty(), sheet.shape->size(), sheet.axes);
  });
  return sheets;
}

}  // namespace kumiko::ui
