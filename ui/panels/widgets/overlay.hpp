#pragma once

#include <string_view>

#include "ui/panels/widgets/frame.hpp"

namespace kumiko::ui {

/// An overlay is a layer above the panes. It may draw anywhere, and takes the pointer over `rect`
/// if it is told to.
class Overlay {
 public:
  Overlay(Frame& frame, const char* name, const Rect& rect, bool takes_pointer);
  ~Overlay();
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;
};

Rect whole_screen();

/// Below `anchor` if it fits there and otherwise above, and always within the screen.
Rect place_near(const Rect& anchor, float width, float height);

void paint_card(const Frame& frame, const Rect& rect);

/// Shows a value beside the pointer, at once.
void draw_readout(Frame& frame, std::string_view name, std::string_view value);

}  // namespace kumiko::ui
