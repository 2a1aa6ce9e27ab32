#pragma once

#include "ui/panels/widgets/frame.hpp"

namespace kumiko::ui {

/// The text view shows one of the model's texts, and turns the pointer into selecting and
/// scrolling. Editors, results and stages are all this widget. Only what is in view is laid out.
void draw_text_view(Frame& frame, Pane pane, Rect rect);

/// Shows two columns whose lines correspond. They are kept level, and scroll as one.
void draw_aligned_views(Frame& frame, const ColumnPair& pair, Rect before, Rect after);

/// The same for one line in a box, which shows `prompt` while it is empty.
void draw_field(Frame& frame, Pane pane, const Rect& rect, std::string_view prompt);

}  // namespace kumiko::ui
