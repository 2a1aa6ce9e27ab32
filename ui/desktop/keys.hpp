#pragma once

#include <SDL.h>

#include "ui/app/app.hpp"

namespace kumiko::ui {

/// The key reader turns SDL's key and text events into actions: the model's own keys, and those
/// that a browser would handle for it.
class KeyReader {
 public:
  void read(const SDL_Event& event, App& app);

 private:
  /// X11 also sends the text of some shortcuts, such as the + of Ctrl and +.
  bool shortcut_is_down_ = false;
};

}  // namespace kumiko::ui
