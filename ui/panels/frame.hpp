#pragma once

#include <imgui.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "ui/model/actions.hpp"
#include "ui/model/playground.hpp"
#include "ui/panels/look.hpp"
#include "ui/panels/rect.hpp"

namespace kumiko::ui {

/// Doubles, because a float cannot count the pixels of a million lines.
struct ScrollAxis {
  double offset = 0;
  double offset_at_grab = 0;
};

struct ScrollState {
  ScrollAxis x;
  ScrollAxis y;
  /// The model's reveal count when the view last scrolled at its request.
  std::uint64_t revealed = 0;
};

/// What only the picture needs to remember between frames. None of it is anyone's work.
struct ViewState {
  ScrollState schema;
  ScrollState input;
  ScrollState results;
  ScrollState problems;
  ScrollState pipeline_bar;
  ScrollState stage_strip;
  std::vector<ScrollState> stages;

  /// Where an input method should show what it is composing.
  Rect caret;
  /// Whether the last press landed in an editor, so that a phone should raise its keyboard.
  bool pressed_in_editor = false;
  bool has_keyboard = true;
  bool close_menus = false;
};

/// All that a panel is given: a model to read, and a queue for what should happen to it.
struct Frame {
  const Playground& model;
  const Palette& palette;
  const Fonts& fonts;
  ViewState& view;
  Actions& actions;
  /// Pixels of wheel or finger movement that no pane has used yet.
  ImVec2 unused_scroll;
  /// Set while something changes with time alone, such as a drag held past a pane's edge.
  bool animating = false;
};

}  // namespace kumiko::ui
