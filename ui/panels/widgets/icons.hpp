#pragma once

#include <imgui.h>

#include "ui/panels/widgets/look.hpp"

// An icon is a small line drawing on a button.

namespace kumiko::ui {

enum class Icon {
  Logo,
  ChevronDown,
  ChevronRight,
  ChevronUp,
  Check,
  Copy,
  Undo,
  Redo,
  Pin,
  Maximize,
  Restore,
  Sun,
  Moon,
  SmallerText,
  LargerText,
  Alert,
  Help,
  More,
  Close,
  Plus,
  Step,
  Reset,
  Sliders,
  Next,
  Previous,
  Download,
  Present,
};

/// Icons are strokes about 14 pixels across, so they need no font and scale to any pixel ratio.
void draw_icon(Icon icon, ImVec2 centre, Colour colour);

}  // namespace kumiko::ui
