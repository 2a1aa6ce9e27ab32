#pragma once

#include "ui/panels/widgets/frame.hpp"

// These panels show the results: the pane itself, the simulation bar, and each view.

namespace kumiko::ui {

void draw_results(Frame& frame, Rect rect);
void draw_simulation_bar(Frame& frame, Rect& pane);
void draw_table(Frame& frame, Rect rect);
void draw_tree(Frame& frame, Rect rect);
void draw_grid(Frame& frame, Rect rect);
void draw_plot(Frame& frame, Rect rect);

}  // namespace kumiko::ui
