#pragma once

#include <cstddef>

namespace kumiko::ui {

/// Names one of the texts on the screen.
struct Pane {
  enum class Kind { Schema, Input, Results, Stage };

  Kind kind = Kind::Schema;
  std::size_t stage = 0;  ///< For `Kind::Stage`, its place in the pipeline.

  static constexpr Pane of_stage(std::size_t index) { return {Kind::Stage, index}; }
  [[nodiscard]] constexpr bool is_editable() const {
    return kind == Kind::Schema || kind == Kind::Input;
  }
  bool operator==(const Pane&) const = default;
};

constexpr Pane kSchemaPane{Pane::Kind::Schema};
constexpr Pane kInputPane{Pane::Kind::Input};
constexpr Pane kResultsPane{Pane::Kind::Results};

}  // namespace kumiko::ui
