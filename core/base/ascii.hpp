#pragma once

namespace kumiko {

// Unlike those of <cctype>, these ignore the locale, and are defined for every byte.

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_word_character(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

}  // namespace kumiko
