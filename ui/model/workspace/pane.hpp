#pragma once

#include <compare>
#include <cstddef>
#include "ui/model/workspace/layout.hpp"

namespace kumiko::ui {

/// A pane names one of the texts on the screen.
struct Pane {
  enum class Kind { Schema, Input, Results, Stage, Edit, Inspector, Field };

  Kind kind = Kind::Schema;
  std::size_t index = 0;  ///< Which schema tab, stage or one-line field.

  static constexpr Pane of_schema(std::size_t tab) { return {Kind::Schema, tab}; }
  static constexpr Pane of_stage(std::size_t stage) { return {Kind::Stage, stage}; }
  [[nodiscard]] constexpr bool is_file() const {
    return kind == Kind::Schema || kind == Kind::Input;
  }
  [[nodiscard]] constexpr bool is_column() const {
    return kind == Kind::Stage || kind == Kind::Edit;
  }
  [[nodiscard]] constexpr bool is_editable() const {
    return is_file() || kind == Kind::Edit || kind == Kind::Field;
  }
  [[nodiscard]] constexpr Area area() const {
    switch (kind) {
      case Kind::Input: return Area::Input;
      case Kind::Results: return Area::Results;
      case Kind::Stage:
      case Kind::Edit: return Area::Stages;
      case Kind::Inspector: return Area::Inspector;
      default: return Area::Schema;
    }
  }
  auto operator<=>(const Pane&) const = default;
};

/// The schema that is run. The other tabs are there to be imported.
constexpr Pane kSchemaPane{Pane::Kind::Schema};
constexpr Pane kInputPane{Pane::Kind::Input};
constexpr Pane kResultsPane{Pane::Kind::Results};
/// The column whose LIR is written by hand.
constexpr Pane kEditPane{Pane::Kind::Edit};
constexpr Pane kInspectorPane{Pane::Kind::Inspector};
constexpr Pane kFindField{Pane::Kind::Field, 0};
constexpr Pane kReplaceField{Pane::Kind::Field, 1};
constexpr Pane kDialogField{Pane::Kind::Field, 2};

}  // namespace kumiko::ui
