#pragma once

#include "ui/panels/text/text_grid.hpp"
#include "ui/panels/widgets/frame.hpp"

namespace kumiko::ui {

/// This function paints the visible part of a pane's text, with its line numbers, selection,
/// problems and caret.
void paint_text(Frame& frame, Pane pane, const TextGrid& grid);

}  // namespace kumiko::ui
