#pragma once

#include <string>
#include <vector>

#include "ui/model/playground.hpp"

// The screen in words, for a screen reader, which sees nothing of what is drawn.

namespace kumiko::ui {

/// A pane's text, or for long ones its start.
std::string spoken_text(const Playground& model, Pane pane);
std::vector<std::string> spoken_problems(const Playground& model);
/// What deserves to be said now: a dialog's choice, a suggestion, a tip or a message.
std::string announcement(const Playground& model);
/// The line that the caret is on.
std::string spoken_line(const Playground& model);

}  // namespace kumiko::ui
