#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "ui/model/editor/text_buffer.hpp"

// These are the indentation rules of Kumi and JSON. They are alike enough to share: `do`, Ruby's
// `module` or a bracket opens a block, and `end` or a bracket closes it.

namespace kumiko::ui {

constexpr std::string_view kIndentUnit = "  ";

/// The spaces and tabs at the start of `line`.
std::string_view indentation_of(std::string_view line);

/// `line` without one level of its indentation.
std::string_view outdented(std::string_view line);

bool opens_block(std::string_view line);

/// Whether `line` holds nothing but `end` or a closing bracket.
bool only_closes_block(std::string_view line);

/// The indentation for a line that follows `line`.
std::string indentation_after(std::string_view line);

/// The indentation that the text above `line` asks of it.
std::string expected_indentation(const TextBuffer& buffer, std::size_t line);

}  // namespace kumiko::ui
