#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "ui/model/language/document.hpp"
#include "ui/model/results/scale.hpp"
#include "ui/model/results/sheet.hpp"
#include "ui/model/results/tree.hpp"
#include "ui/model/workspace/view_choice.hpp"

// The presentation is what the results pane shows.

namespace kumiko::ui {

/// A column, and the sheet that gives its positions.
struct Series {
  const Sheet* sheet = nullptr;
  const engine::Part* column = nullptr;
};

struct PlotLine {
  const engine::Part* column = nullptr;  ///< Null for the position in the innermost array.
  const std::vector<double>* values = nullptr;
};

struct Plot {
  const Sheet* sheet = nullptr;
  PlotLine x;
  std::vector<PlotLine> y;
  Extent x_extent;
  Extent y_extent;
  bool has_lines = true;
};

/// The last good results, in each form that they can be shown in. A form is made when first needed.
class Presentation {
 public:
  static constexpr std::size_t kMostPointsPlotted = 2'000'000;

  /// In the later steps of a simulation, scales only grow, so that the picture holds still.
  void show(std::shared_ptr<const engine::Snapshot> snapshot, bool is_later_step);
  [[nodiscard]] const std::shared_ptr<const engine::Snapshot>& snapshot() const {
    return snapshot_;
  }

  [[nodiscard]] bool offers(View view) const;
  [[nodiscard]] View view(const ViewChoice& choice) const;

  [[nodiscard]] const std::vector<Sheet>& sheets() const { return sheets_; }
  /// The columns that suit the grid or the plot.
  [[nodiscard]] std::vector<Series> candidates(View view) const;
  /// These two need their view to be offered.
  [[nodiscard]] Series grid(const ViewChoice& choice) const;
  [[nodiscard]] Plot plot(const ViewChoice& choice) const;
  [[nodiscard]] Extent extent(const Series& series) const;

  [[nodiscard]] const std::vector<TreeRow>& tree() const;
  void toggle(const std::string& path);

  /// Laid out for the room that the document has. Long results are cut, and say so.
  [[nodiscard]] Document& json() const;
  [[nodiscard]] bool is_json_cut() const { return json().text().ends_with(kCutRemark); }

 private:
  static constexpr std::string_view kCutRemark =
      "…\n\nThis is only the start. Copy or download the results to get them all.";

  [[nodiscard]] PlotLine line(const Series& series) const;

  std::shared_ptr<const engine::Snapshot> snapshot_;
  std::vector<Sheet> sheets_;
  std::set<std::string> toggled_;

  mutable std::optional<std::vector<TreeRow>> tree_;
  mutable std::map<const void*, std::vector<double>> numbers_;
  mutable std::map<std::string, Extent> extents_;
  mutable std::set<const engine::Part*> measured_;
  mutable Document json_{Language::Json};
  mutable std::optional<std::size_t> json_columns_;
};

}  // namespace kumiko::ui
