#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "ui/model/language/outline.hpp"

// Bracket matching finds the partner of the bracket at the caret.

namespace kumiko::ui {

using BracketPair = std::array<TextRange, 2>;

/// The bracket beside the caret, and its partner. In a schema, `do` and `end` count too.
std::optional<BracketPair> brackets_at(const Outline& schema, std::size_t caret);
std::optional<BracketPair> json_brackets_at(std::string_view json, std::size_t caret);

}  // namespace kumiko::ui
