#include "ui/model/editor/characters.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include "core/base/utf8.hpp"

namespace kumiko::ui {

Character character_at(std::string_view text, std::size_t offset) {
  const auto first = static_cast<unsigned char>(text[offset]);
  if (first < 0x80) return {first, 1};
  const utf8::Decoded decoded = utf8::decode(text, offset);
  return decoded.valid ? Character{decoded.code, decoded.size}
                       : Character{kReplacementCharacter, 1};
}

std::size_t previous_character(std::string_view text, std::size_t offset) {
  constexpr std::size_t kLongestCharacter = 4;
  if (offset == 0) return 0;
  std::size_t start = offset - 1;
  while (start > 0 && offset - start < kLongestCharacter && utf8::is_continuation(text[start]))
    --start;
  return start + character_at(text, start).size == offset ? start : offset - 1;
}

std::size_t width_of(char32_t code) {
  // These are the blocks that Unicode's East Asian Width calls wide, and those of the emoji.
  constexpr auto kWide = std::to_array<std::pair<char32_t, char32_t>>({{0x1100, 0x115F},
                                                                       {0x231A, 0x231B},
                                                                       {0x23E9, 0x23F3},
                                                                       {0x2600, 0x27BF},
                                                                       {0x2B50, 0x2B55},
                                                                       {0x2E80, 0xA4CF},
                                                                       {0xAC00, 0xD7A3},
                                                                       {0xF900, 0xFAFF},
                                                                       {0xFE30, 0xFE6F},
                                                                       {0xFF00, 0xFF60},
                                                                       {0xFFE0, 0xFFE6},
                                                                       {0x1F000, 0x1FAFF},
                                                                       {0x20000, 0x3FFFD}});
  if (code == 0x200D || (code >= 0xFE00 && code <= 0xFE0F) || (code >= 0x1F3FB && code <= 0x1F3FF))
    return 0;
  const auto holds = [&](const auto& block) { return code >= block.first && code <= block.second; };
  return std::ranges::any_of(kWide, holds) ? 2 : 1;
}

std::size_t column_of(std::string_view line, std::size_t offset) {
  std::size_t column = 0;
  for (std::size_t at = 0; at < offset && at < line.size();) {
    const Character character = character_at(line, at);
    column = column_after(character.code, column);
    at += character.size;
  }
  return column;
}

std::size_t offset_of_column(std::string_view line, std::size_t column) {
  std::size_t at = 0;
  for (std::size_t reached = 0; at < line.size();) {
    const Character character = character_at(line, at);
    reached = column_after(character.code, reached);
    if (reached > column) break;
    at += character.size;
  }
  return at;
}

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] += 'A' - 'a';
  return text;
}

std::string normalize_text(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  std::string clean;
  clean.reserve(text.size());
  for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r')) {
    clean.append(text.substr(0, at)).push_back('\n');
    text.remove_prefix(at + (text.substr(at).starts_with("\r\n") ? 2 : 1));
  }
  clean.append(text);
  return clean;
}

}  // namespace kumiko::ui
