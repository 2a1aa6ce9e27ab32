#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace kumiko::ui {

// The layout says how the panes are arranged, and which stages have a column.

enum class Arrangement : std::uint8_t {
  Stages,  ///< The stages have the full height, beside the schema and its results.
  Data,    ///< The schema, the input and the results have all the room.
};

/// The parts of the screen that can fill the window.
enum class Area : std::uint8_t { Schema, Input, Results, Stages, Inspector };
/// Their names in a stored workspace and in a link.
inline constexpr std::array<std::string_view, 5> kAreaNames{"schema", "input", "results", "stages",
                                                            "inspector"};

/// The lines that can be dragged between panes. The first two belong to the Data arrangement.
enum class Divider : std::uint8_t {
  AfterSchema,
  AfterInput,
  BelowSchema,
  BeforeStages,
  AboveInspector
};

struct StageColumn {
  bool is_open = false;
  bool is_kept = false;  ///< It stays open when another stage is chosen.
  /// In CSS pixels. Until someone drags the edge, the column shares the room that is left.
  std::optional<float> width;

  bool operator==(const StageColumn&) const = default;
};

class Layout {
 public:
  static constexpr float kNarrowestColumn = 200;

  explicit Layout(std::size_t stage_count) : columns_(stage_count) {}

  Arrangement arrangement = Arrangement::Stages;
  std::optional<Area> maximized;
  /// Whether the input is unfolded beside the stages. If it is not set, the height decides.
  std::optional<bool> shows_input;
  /// Whether the stages that lead up to the chosen one are shown too, as far as there is room.
  bool shows_earlier = true;

  /// Where a divider stands, as a fraction of the width or height that the panes share.
  [[nodiscard]] float position(Divider divider) const;
  /// Moves a divider as near to `fraction` as leaves every pane usable.
  void move_divider(Divider divider, float fraction);

  [[nodiscard]] const std::vector<StageColumn>& columns() const { return columns_; }
  void set_open(std::size_t stage, bool is_open);
  void set_all_open(bool is_open);
  void set_kept(std::size_t stage, bool is_kept);
  void resize_column(std::size_t stage, float width);
  /// Takes, for each column that there is to be, its present place. A new one starts closed.
  void rearrange(const std::vector<std::optional<std::size_t>>& old_places);

  /// The stage that was last chosen. If it is a pass, it is aligned with the stage before it.
  [[nodiscard]] std::size_t chosen_stage() const { return chosen_stage_; }
  /// Opens a stage in place of those that are not kept.
  void choose_stage(std::size_t stage);
  /// The same, but leaves the other columns as they are.
  void choose_among_open(std::size_t stage);

  /// The stage last worked in, which the inspector speaks of. A narrow screen shows it alone.
  [[nodiscard]] std::size_t current_stage() const { return current_stage_; }
  void make_current(std::size_t stage) { current_stage_ = stage; }
  /// Makes a stage current, and brings its column into sight.
  void reveal_stage(std::size_t stage);
  /// Changes whenever the view should scroll to the current stage.
  [[nodiscard]] std::uint64_t reveal_count() const { return reveal_count_; }

  /// Where the view has scrolled to is no part of a layout.
  bool operator==(const Layout& other) const;

 private:
  std::array<float, 5> positions_{0.42F, 0.68F, 0.64F, 0.33F, 0.63F};
  std::vector<StageColumn> columns_;
  std::size_t chosen_stage_ = 0;
  std::size_t current_stage_ = 0;
  std::uint64_t reveal_count_ = 1;
};

}  // namespace kumiko::ui
