#pragma once

#include <optional>
#include <string_view>

#include "ui/model/commands/actions.hpp"

// The keymap says which action each key stands for.

namespace kumiko::ui {

/// Whose habits the shortcuts follow: Ctrl, or Cmd and Option.
enum class Keyboard { Pc, Mac };

struct KeyPress {
  /// Named as in the browser's `KeyboardEvent.key`, with letters in lower case: "ArrowUp", "z".
  std::string_view key;
  bool shift = false;
  bool control = false;
  bool alt = false;
  bool meta = false;
};

/// Whether Ctrl (Cmd on a Mac) is down with no other modifier but Shift. AltGr arrives as Ctrl+Alt
/// on some systems and is for typing, so it is never a shortcut.
bool is_shortcut(const KeyPress& press, Keyboard keyboard);

/// What a key does on every platform. Keys that type are left to the platform's text input, and
/// the clipboard's to the platform too, since a browser allows those only in its own events.
std::optional<Action> action_for(const KeyPress& press, Keyboard keyboard);

}  // namespace kumiko::ui
