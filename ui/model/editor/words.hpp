#pragma once

#include <cstddef>
#include <string_view>

#include "ui/model/editor/text_buffer.hpp"

// These functions find the words of a text, for moving and selecting by word.

namespace kumiko::ui {

/// Letters, digits, `_`, and every byte of a character outside ASCII.
bool is_word_byte(char byte);

/// Where a jump of one word ends. A run of punctuation counts as a word, and so does a line break.
std::size_t word_left(std::string_view text, std::size_t offset);
std::size_t word_right(std::string_view text, std::size_t offset);

/// What a double click at `offset` selects.
TextRange word_around(std::string_view text, std::size_t offset);

}  // namespace kumiko::ui
