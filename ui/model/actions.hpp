#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "ui/model/layout.hpp"
#include "ui/model/pane.hpp"
#include "ui/model/text/editor.hpp"

// Everything that a person can do. Panels and the keyboard make these; `Playground::apply` is the
// one place where they take effect.

namespace kumiko::ui {

/// Actions that need no details.
enum class Command {
  BreakLine,
  Tab,
  BackTab,
  Escape,
  Undo,
  Redo,
  SelectAll,
  Copy,
  Cut,
  ToggleTheme,
  LargerText,
  SmallerText,
  FoldAll,
  UnfoldAll,
  RequestClose,
  ConfirmClose,
};

// These go to the pane that has the keyboard.
struct TypeText {
  std::string text;
};
struct PasteText {
  std::string text;
};
struct MoveCaret {
  Motion motion;
  bool extend = false;
};
struct Erase {
  Motion motion;
};

struct Focus {
  Pane pane;
};
struct PointAt {
  Pane pane;
  std::size_t offset;
  SelectUnit unit = SelectUnit::Character;
};
struct ExtendTo {
  Pane pane;
  std::size_t offset;
};
/// Puts the caret at a problem and scrolls there.
struct GoTo {
  Pane pane;
  std::size_t offset;
};
struct SetText {
  Pane pane;
  std::string text;
};
struct CopyPane {
  Pane pane;
};
/// Says how much text a pane has room for.
struct FitPane {
  Pane pane;
  Room room;
};
struct OpenExample {
  std::size_t index;
};

struct ShowStage {
  std::size_t stage;
};
struct FoldStage {
  std::size_t stage;
};
struct ResizeStage {
  std::size_t stage;
  float width;
};
struct MoveDivider {
  Divider divider;
  float fraction;
};
struct FollowSystemTheme {
  Theme theme;
};
struct ShowNotice {
  std::string text;
};

using Action = std::variant<Command, TypeText, PasteText, MoveCaret, Erase, Focus, PointAt,
                            ExtendTo, GoTo, SetText, CopyPane, FitPane, OpenExample, ShowStage,
                            FoldStage, ResizeStage, MoveDivider, FollowSystemTheme, ShowNotice>;
using Actions = std::vector<Action>;

}  // namespace kumiko::ui
