#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace kumiko::syntax {

enum class TokenKind : std::uint8_t {
  Word,     ///< Keywords too: whether a word is special depends on where it stands.
  Label,    ///< `policy:`
  Symbol,   ///< `:name`, `:any?`, `:>=`
  Integer,  ///< Without a sign, like Float.
  Float,
  String,       ///< With its quotes; it may span lines.
  WordList,     ///< From `%w[` to `]`, or to the end of its line if it is not closed.
  Operator,     ///< `+`, `**`, `<=`, `&`...
  Punctuation,  ///< Brackets, `,` `.` `;` `..` `...` `::` `=>`
  Comment,
  UnclosedString,  ///< From the opening quote to the end of that line.
  Invalid,         ///< Characters that the language has no use for.
  End,
};

struct Token {
  TokenKind kind = TokenKind::End;
  std::uint32_t begin = 0;  ///< Byte offsets.
  std::uint32_t end = 0;
};

/// Splits any text into tokens, the last of which is `End`. It never fails, so it can colour text
/// that is being typed; the parser reports the tokens that are wrong.
std::vector<Token> tokenize(std::string_view text);

/// `schema`, `value`, `do`...: the words that cannot be a bare reference.
bool is_keyword(std::string_view word);
/// `integer`, `array`...: the words that declare an input field.
bool is_type_word(std::string_view word);

}  // namespace kumiko::syntax
