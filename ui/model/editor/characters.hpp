#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/base/utf8.hpp"

// These functions step through UTF-8 text by characters, and measure it in screen columns.

namespace kumiko::ui {

constexpr char32_t kReplacementCharacter = 0xFFFD;
constexpr std::size_t kTabStop = 4;

struct Character {
  char32_t code;
  std::size_t size;  ///< In bytes.
};

/// The character that starts at `offset`. A byte that is not valid UTF-8 reads as one replacement
/// character, so a damaged file can be shown and mended without being changed behind one's back.
Character character_at(std::string_view text, std::size_t offset);

/// Where the character that ends at `offset` starts.
std::size_t previous_character(std::string_view text, std::size_t offset);

/// Chinese, Japanese and Korean characters and emoji take two columns. The invisible characters
/// that join or restyle emoji take none.
std::size_t width_of(char32_t code);

/// The column that follows a character drawn at `column`.
inline std::size_t column_after(char32_t code, std::size_t column) {
  if (code == '\t') return column + kTabStop - column % kTabStop;
  return column + (code < 0x1100 ? 1 : width_of(code));
}

/// The screen column, from 0, of a byte offset within one line.
std::size_t column_of(std::string_view line, std::size_t offset);

/// The offset of the character that covers `column`, or the line's end.
std::size_t offset_of_column(std::string_view line, std::size_t column);

using utf8::start_of;

std::string capitalised(std::string text);

/// Text as an editor keeps it: without a byte order mark, and with `\n` for every line break.
std::string normalize_text(std::string_view text);

}  // namespace kumiko::ui
