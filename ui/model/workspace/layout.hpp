#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

// The layout is the position of each divider, and the width of each stage's column.

namespace kumiko::ui {

/// The lines that can be dragged between panes.
enum class Divider { AfterSchema, AfterInput, AbovePipeline, BeforeInspector };

struct StageColumn {
  bool folded = true;
  /// Empty until someone drags the edge: the column then shares the room that is left.
  std::optional<float> width;

  bool operator==(const StageColumn&) const = default;
};

/// How the screen is arranged. Lengths are in CSS pixels.
class Layout {
 public:
  static constexpr float kNarrowestColumn = 160;
  static constexpr float kReadableColumn = 320;

  /// `open_stages` start unfolded, and the first of them is the current one.
  Layout(std::size_t stage_count, const std::vector<std::size_t>& open_stages);

  /// Where a divider stands, as a fraction of the width or height that the panes share.
  [[nodiscard]] float position(Divider divider) const;
  /// Moves a divider as near to `fraction` as leaves every pane usable.
  void move_divider(Divider divider, float fraction);

  [[nodiscard]] const std::vector<StageColumn>& columns() const { return columns_; }
  /// The widths of the columns that are `shown`, which share the room. The others have none.
  [[nodiscard]] std::vector<float> column_widths(const std::vector<bool>& shown, float available,
                                                 float text_scale = 1) const;
  void set_folded(std::size_t stage, bool folded) { columns_.at(stage).folded = folded; }
  void set_all_folded(bool folded);
  void resize_column(std::size_t stage, float width);
  /// Takes, for each column that there is to be, its present place. A new one starts folded.
  void rearrange(const std::vector<std::optional<std::size_t>>& old_places);

  /// The stage last asked for. A narrow screen shows it alone.
  [[nodiscard]] std::size_t current_stage() const { return current_stage_; }
  /// Changes whenever the view should scroll to the current stage.
  [[nodiscard]] std::uint64_t reveal_count() const { return reveal_count_; }
  void show_stage(std::size_t stage);
  /// For a stage that is in sight already.
  void make_current(std::size_t stage) { current_stage_ = stage; }
  void show_first_open_stage();

  /// Where the view has scrolled to is no part of a layout.
  bool operator==(const Layout& other) const {
    return positions_ == other.positions_ && columns_ == other.columns_;
  }

 private:
  std::array<float, 4> positions_{0.44F, 0.71F, 0.5F, 0.76F};
  std::vector<StageColumn> columns_;
  std::size_t current_stage_ = 0;
  std::uint64_t reveal_count_ = 1;
};

}  // namespace kumiko::ui
