#include "core/base/source.hpp"

#include <algorithm>

#include "core/base/quote.hpp"
#include "core/base/utf8.hpp"

namespace kumiko {
namespace {

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit_at = [&](std::size_t at) -> char32_t {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return static_cast<char32_t>(big_endian ? first << 8 | second : second << 8 | first);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit_at(at);
    if (code >= 0xD800 && code < 0xDC00 && at + 3 < bytes.size() &&
        (unit_at(at + 2) & 0xFC00) == 0xDC00) {
      at += 2;
      code = 0x10000 + ((code - 0xD800) << 10) + (unit_at(at) - 0xDC00);
    }
    utf8::append(text, code);
  }
  if (bytes.size() % 2 != 0) text += '\xFF';  // Half a character must not vanish.
  return text;
}

}  // namespace

std::string decode_text(std::string bytes) {
  const std::string_view view = bytes;
  if (view.starts_with("\xFF\xFE")) return from_utf16(view.substr(2), false);
  if (view.starts_with("\xFE\xFF")) return from_utf16(view.substr(2), true);
  // Every file we read starts with an ASCII character, so a zero byte beside it means UTF-16.
  if (view.size() >= 2 && (view[0] == 0) != (view[1] == 0)) return from_utf16(view, view[0] == 0);
  if (view.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  return bytes;
}

LineColumn locate(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_start = before.rfind('\n') + 1;
  return {.line = 1 + static_cast<std::size_t>(std::ranges::count(before, '\n')),
          .column = 1 + utf8::length(before.substr(line_start))};
}

std::string excerpt(const SourceSet& sources, const Span& span) {
  if (!span.file) return "";
  const std::string_view text = sources.text(span);
  const std::size_t line_end = text.substr(0, 100).find_first_of("\r\n");
  return line_end == std::string_view::npos
             ? shortened(text)
             : shortened(std::string(text.substr(0, line_end)) + " ...");
}

}  // namespace kumiko
