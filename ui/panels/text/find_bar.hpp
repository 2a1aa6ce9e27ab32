#pragma once

#include "ui/panels/widgets/frame.hpp"

// The find bar stands above the text of the pane that is being searched.

namespace kumiko::ui {

void draw_find_bar(Frame& frame, Pane pane, Rect& rect);

}  // namespace kumiko::ui
