#include "ui/model/results/presentation.hpp"

#include <algorithm>

#include "core/engine/io/snapshot_writer.hpp"
#include "ui/model/editor/characters.hpp"
#include "ui/model/language/pretty_json.hpp"

namespace kumiko::ui {
namespace {

/// Results read badly in very long or very short lines, whatever the pane's width.
constexpr std::size_t kNarrowestJson = 32;
constexpr std::size_t kWidestJson = 72;
constexpr std::size_t kLongestJson = 100'000;

// The shapes for which a picture is chosen unasked.
constexpr std::size_t kShortestGridSide = 4;
constexpr std::size_t kMostCurves = 3;
constexpr std::size_t kShortestCurve = 24;
constexpr std::size_t kLongestCurve = 10'000;

bool suits(View view, const Sheet& sheet, const engine::Part& column) {
  const std::size_t size = sheet.shape->size();
  if (view == View::Plot)
    return column.holds_numbers() && !sheet.axes.empty() && size > 0 &&
           size <= Presentation::kMostPointsPlotted;
  return (column.holds_numbers() || column.kind == engine::Kind::Boolean) &&
         sheet.axes.size() == 2 && size > 0;
}

bool is_rectangle(const engine::Shape& shape, std::size_t shortest_side) {
  const std::size_t rows = shape.length(0, 0);
  for (std::size_t row = 0; row < rows; ++row)
    if (shape.length(1, row) != shape.length(1, 0)) return false;
  return rows >= shortest_side && shape.length(1, 0) >= shortest_side;
}

/// A picture is chosen only if it leaves out little: all the longest outputs must suit it.
View fitting_view(const std::vector<Sheet>& sheets) {
  const auto all_suit = [&](View view) {
    return std::ranges::all_of(sheets.back().columns, [&](const engine::Part* column) {
      return suits(view, sheets.back(), *column);
    });
  };
  if (sheets.empty()) return View::Table;
  const Sheet& longest = sheets.back();
  if (all_suit(View::Grid) && is_rectangle(*longest.shape, kShortestGridSide)) return View::Grid;
  const std::size_t size = longest.shape->size();
  const bool is_curve = longest.axes.size() == 1 && longest.columns.size() <= kMostCurves &&
                        size >= kShortestCurve && size <= kLongestCurve;
  // Amounts of money are read, not looked at, and a plot has room for few values beside it.
  const bool has_decimals =
      std::ranges::count(longest.columns, engine::Kind::Decimal, &engine::Part::kind) > 0;
  const bool hides_little =
      sheets.size() == 1 || (sheets.size() == 2 && sheets.front().axes.empty() &&
                             sheets.front().columns.size() <= kMostCurves);
  if (all_suit(View::Plot) && is_curve && !has_decimals && hides_little) return View::Plot;
  const bool is_nested = std::ranges::any_of(longest.columns, [](const engine::Part* column) {
    return column->kind == engine::Kind::Boxed && !column->cells.empty() &&
           column->at(0).depth() > 0;
  });
  return is_nested ? View::Tree : View::Table;
}

}  // namespace

void Presentation::show(std::shared_ptr<const engine::Snapshot> snapshot, bool is_later_step) {
  snapshot_ = std::move(snapshot);
  sheets_ = sheets_of(*snapshot_);
  tree_.reset();
  numbers_.clear();
  measured_.clear();
  json_columns_.reset();
  if (!is_later_step) extents_.clear();
}

bool Presentation::offers(View view) const {
  return (view != View::Grid && view != View::Plot) || !candidates(view).empty();
}

View Presentation::view(const ViewChoice& choice) const {
  return choice.view && offers(*choice.view) ? *choice.view : fitting_view(sheets_);
}

std::vector<Series> Presentation::candidates(View view) const {
  std::vector<Series> found;
  for (std::size_t i = sheets_.size(); i-- > 0;)
    for (const engine::Part* column : sheets_[i].columns)
      if (suits(view, sheets_[i], *column)) found.push_back({&sheets_[i], column});
  return found;
}

Series Presentation::grid(const ViewChoice& choice) const {
  const std::vector<Series> all = candidates(View::Grid);
  for (const Series& series : all)
    if (series.column->name == choice.grid) return series;
  return all.front();
}

Plot Presentation::plot(const ViewChoice& choice) const {
  const std::vector<Series> all = candidates(View::Plot);
  std::vector<Series> chosen;
  for (const Series& series : all) {
    const bool is_beside = chosen.empty() || series.sheet == chosen.front().sheet;
    if (is_beside && std::ranges::count(choice.y, series.column->name) > 0)
      chosen.push_back(series);
  }
  if (chosen.empty()) chosen.push_back(all.front());

  Plot plot{.sheet = chosen.front().sheet};
  for (const Series& series : chosen) {
    plot.y.push_back(line(series));
    plot.y_extent.add(extent(series).low);
    plot.y_extent.add(extent(series).high);
  }
  Series x{plot.sheet};
  for (const Series& series : all)
    if (series.sheet == plot.sheet && series.column->name == choice.x) x = series;
  plot.x = line(x);
  if (x.column != nullptr) {
    plot.x_extent = extent(x);
  } else {
    plot.x_extent = {0, std::ranges::max(*plot.x.values)};
  }
  plot.has_lines =
      choice.has_lines.value_or(x.column == nullptr || std::ranges::is_sorted(*plot.x.values));
  return plot;
}

PlotLine Presentation::line(const Series& series) const {
  const void* key =
      series.column != nullptr ? static_cast<const void*>(series.column) : series.sheet;
  std::vector<double>& values = numbers_[key];
  if (values.empty()) {
    const std::vector<std::uint32_t>& starts = series.sheet->shape->starts.back();
    values.reserve(starts.back());
    for (std::size_t row = 0; row + 1 < starts.size(); ++row)
      for (std::size_t i = starts[row]; i < starts[row + 1]; ++i)
        values.push_back(series.column != nullptr ? series.column->number_at(i)
                                                  : static_cast<double>(i - starts[row]));
  }
  return {series.column, &values};
}

Extent Presentation::extent(const Series& series) const {
  Extent& known = extents_[series.column->name];
  if (series.column->kind == engine::Kind::Boolean) return {0, 1};
  if (measured_.insert(series.column).second)
    for (std::size_t i = 0; i < series.column->cells.size(); ++i)
      known.add(series.column->number_at(i));
  return known;
}

const std::vector<TreeRow>& Presentation::tree() const {
  if (!tree_) tree_ = snapshot_ ? tree_rows(*snapshot_, toggled_) : std::vector<TreeRow>();
  return *tree_;
}

void Presentation::toggle(const std::string& path) {
  if (toggled_.erase(path) == 0) toggled_.insert(path);
  tree_.reset();
}

Document& Presentation::json() const {
  const std::size_t columns = std::clamp(json_.room().columns, kNarrowestJson, kWidestJson);
  if (!snapshot_ || json_columns_ == columns) return json_;
  json_columns_ = columns;
  engine::SnapshotWriter writer(snapshot_);
  for (bool is_done = false; !is_done && writer.text().size() <= kLongestJson;) {
    Budget budget(kLongestJson);
    is_done = writer.advance(budget);
  }
  const bool is_cut = writer.text().size() > kLongestJson;
  json_.reset(
      pretty_json(start_of(writer.text(), kLongestJson), columns).append(is_cut ? kCutRemark : ""));
  return json_;
}

}  // namespace kumiko::ui
