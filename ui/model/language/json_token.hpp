#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

// This is the UI's one JSON tokeniser. Highlighting, bracket matching and laying out all need the
// original bytes of text that may be invalid or cut short, which a parser does not give.

namespace kumiko::ui {

/// The end of the quoted string that opens at `begin`, or of the text if it is never closed.
inline std::size_t quoted_end(std::string_view text, std::size_t begin) {
  for (std::size_t at = begin + 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == '"') return at + 1;
  }
  return text.size();
}

constexpr bool is_json_space(char byte) {
  return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
}

constexpr bool is_json_punctuation(char byte) {
  return byte == ',' || byte == ':' || byte == '[' || byte == ']' || byte == '{' || byte == '}';
}

/// The token at or after `offset`, as a view into `text`; empty at the end. It accepts anything,
/// since text being typed is seldom valid JSON.
inline std::string_view json_token(std::string_view text, std::size_t offset) {
  while (offset < text.size() && is_json_space(text[offset])) ++offset;
  if (offset == text.size() || is_json_punctuation(text[offset])) return text.substr(offset, 1);
  if (text[offset] == '"') return text.substr(offset, quoted_end(text, offset) - offset);
  const std::string_view rest = text.substr(offset);
  const auto ends_word = [](char byte) {
    return is_json_space(byte) || is_json_punctuation(byte) || byte == '"';
  };
  return {rest.begin(), std::find_if(rest.begin(), rest.end(), ends_word)};
}

/// The offset just past `token`, which is a view into `text`.
inline std::size_t end_of(std::string_view token, std::string_view text) {
  return static_cast<std::size_t>(token.data() - text.data()) + token.size();
}

}  // namespace kumiko::ui
