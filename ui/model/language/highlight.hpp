#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "ui/model/editor/text_buffer.hpp"

// Syntax highlighting gives each piece of a text a style.

namespace kumiko::ui {

enum class Language : std::uint8_t { Kumi, Json, Listing, Plain, Mlir, JavaScript, Ruby };

constexpr std::string_view comment_mark(Language language) {
  return language == Language::Mlir || language == Language::JavaScript ? "//" : "#";
}

/// What a piece of text is. The theme decides how that looks.
enum class Style : std::uint8_t {
  Plain,
  Punctuation,
  Comment,
  Keyword,
  Type,
  Function,
  Name,  ///< A symbol, a JSON key or a register.
  Number,
  String,
};
constexpr std::size_t kStyleCount = static_cast<std::size_t>(Style::String) + 1;

struct StyledRange {
  TextRange range;
  Style style;
};

/// In order, and not overlapping. Text that no range covers is plain.
using Styles = std::vector<StyledRange>;

/// Styles a whole schema, with the compiler's own lexer.
Styles highlight_schema(std::string_view text);

/// These style one line at a time, so that only visible lines cost anything. They return the
/// ranges that touch `wanted`. Offsets count from the start of the line.
Styles highlight_json(std::string_view line, TextRange wanted);
Styles highlight_listing(std::string_view line, TextRange wanted);
Styles highlight_code(std::string_view line, TextRange wanted, Language language);

}  // namespace kumiko::ui
