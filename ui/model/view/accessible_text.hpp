#pragma once

#include <string>
#include <vector>

#include "ui/model/view/playground_state.hpp"

// Accessible text is the screen in words, for a screen reader, which sees nothing of what is drawn.

namespace kumiko::ui {

/// A pane's text, or for long ones its start.
std::string accessible_text(const PlaygroundState& model, Pane pane);
std::vector<std::string> accessible_problems(const PlaygroundState& model);
/// What deserves to be said now: a dialog's choice, a suggestion, a tip or a message.
std::string announcement(const PlaygroundState& model);
/// The line that the caret is on.
std::string accessible_line(const PlaygroundState& model);

}  // namespace kumiko::ui
