#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace kumiko::utf8 {

struct Decoded {
  char32_t code = 0;
  std::size_t size = 0;  ///< In bytes; at least 1, so a loop always moves on.
  bool valid = false;
};

/// The character that starts at `offset`, which must lie inside the text.
Decoded decode(std::string_view text, std::size_t offset);
void append(std::string& text, char32_t code);

/// The number of code points in valid text.
std::size_t length(std::string_view text);
/// At most `size` bytes, and no part of a character.
std::string_view start_of(std::string_view text, std::size_t size);

/// The offset of the first byte that is not valid UTF-8, or `npos`.
std::size_t find_invalid(std::string_view text);

inline bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

inline bool is_control(char32_t code) { return code < 0x20 || (code >= 0x7F && code < 0xA0); }
inline bool is_curly_quote(char32_t code) { return code >= 0x2018 && code <= 0x201F; }

/// A line break other than CR and LF.
inline bool is_odd_line_break(char32_t code) {
  return code == '\v' || code == '\f' || code == 0x85 || code == 0x2028 || code == 0x2029;
}

/// Names a character for a message, and says what it is if it is easily mistaken for another:
/// "a curly quote (U+201C)".
std::string describe(char32_t code);

}  // namespace kumiko::utf8
