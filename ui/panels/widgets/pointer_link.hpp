#pragma once

#include "ui/panels/widgets/frame.hpp"

// The pointer link lights up, in every pane, whatever corresponds to the text under the pointer.

namespace kumiko::ui {

/// A pane says what is under the pointer: an offset in its text, or a row of the inspector.
inline void point_at(Frame& frame, Pane pane, std::size_t place) {
  frame.pointed_at = {pane, place};
}

/// After all panes have been drawn. What the pointer is over lights up at once, and the other
/// panes scroll to it when the pointer rests.
void report_pointer(Frame& frame);

}  // namespace kumiko::ui
