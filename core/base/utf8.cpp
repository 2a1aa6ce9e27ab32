#include "core/base/utf8.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace kumiko::utf8 {

Decoded decode(std::string_view text, std::size_t offset) {
  const auto lead = static_cast<unsigned char>(text[offset]);
  if (lead < 0x80) return {lead, 1, true};
  constexpr Decoded kInvalid{0xFFFD, 1, false};
  if (lead < 0xC2 || lead > 0xF4) return kInvalid;
  std::size_t size = 2;
  if (lead >= 0xE0) size = lead >= 0xF0 ? 4 : 3;
  if (offset + size > text.size()) return kInvalid;
  char32_t code = lead & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    if (!is_continuation(text[offset + i])) return kInvalid;
    code = code << 6 | (static_cast<unsigned char>(text[offset + i]) & 0x3FU);
  }
  constexpr std::array<char32_t, 5> kSmallestOfSize{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < kSmallestOfSize[size] || code > 0x10FFFF || surrogate) return kInvalid;
  return {code, size, true};
}

void append(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  int continuations = 1;
  if (code >= 0x800) continuations = code >= 0x10000 ? 3 : 2;
  text += static_cast<char>((0xFF80U >> continuations) | (code >> (6 * continuations)));
  while (continuations-- > 0)
    text += static_cast<char>(0x80 | ((code >> (6 * continuations)) & 0x3F));
}

std::size_t length(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation));
}

std::string_view start_of(std::string_view text, std::size_t size) {
  while (size > 0 && size < text.size() && is_continuation(text[size])) --size;
  return text.substr(0, size);
}

std::size_t find_invalid(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const Decoded next = decode(text, at);
    if (!next.valid) return at;
    at += next.size;
  }
  return std::string_view::npos;
}

std::string describe(char32_t code) {
  const auto named = [&](std::string_view what) {
    return fmt::format("{} (U+{:04X})", what, static_cast<unsigned>(code));
  };
  if (is_curly_quote(code)) return named("a curly quote");
  if (code == 0xA0 || code == 0x202F || code == 0x2007) return named("a no-break space");
  if ((code >= 0x2000 && code <= 0x200A) || code == 0x3000) return named("a typographic space");
  if ((code >= 0x200B && code <= 0x200F) || code == 0xFEFF) return named("an invisible character");
  if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212) return named("a typographic dash");
  if (is_odd_line_break(code)) return named("an unusual line break");
  if (is_control(code)) return named("a control character");
  std::string text = "`";
  append(text, code);
  return text + "`";
}

}  // namespace kumiko::utf8
