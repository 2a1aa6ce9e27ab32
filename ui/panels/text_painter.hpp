#pragma once

#include "ui/panels/frame.hpp"
#include "ui/panels/text_grid.hpp"

namespace kumiko::ui {

/// Paints the visible part of a pane's text, with its line numbers, selection, problems and caret.
void paint_text(Frame& frame, Pane pane, const TextGrid& grid);

}  // namespace kumiko::ui
