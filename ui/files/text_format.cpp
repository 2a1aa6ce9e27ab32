#include "ui/files/text_format.hpp"

#include <algorithm>

#include "core/base/source.hpp"
#include "core/base/utf8.hpp"

namespace kumiko {
namespace {

using Encoding = TextFormat::Encoding;

void append_utf16(std::string& bytes, char32_t code, Encoding encoding) {
  if (code >= 0x10000) {
    append_utf16(bytes, 0xD800 + ((code - 0x10000) >> 10), encoding);
    return append_utf16(bytes, 0xDC00 + (code & 0x3FF), encoding);
  }
  const auto high = static_cast<char>(code >> 8);
  const auto low = static_cast<char>(code & 0xFF);
  bytes += encoding == Encoding::Utf16BigEndian ? high : low;
  bytes += encoding == Encoding::Utf16BigEndian ? low : high;
}

std::string in_encoding(std::string text, Encoding encoding) {
  if (encoding == Encoding::Utf8) return text;
  std::string bytes;
  for (std::size_t at = 0; at < text.size();) {
    const utf8::Decoded next = utf8::decode(text, at);
    append_utf16(bytes, next.code, encoding);
    at += next.size;
  }
  return bytes;
}

std::string_view commonest_line_end(std::string_view text) {
  std::ptrdiff_t pairs = 0;
  for (std::size_t at = 0; (at = text.find("\r\n", at)) != std::string_view::npos; at += 2) ++pairs;
  const std::ptrdiff_t feeds = std::ranges::count(text, '\n') - pairs;
  const std::ptrdiff_t returns = std::ranges::count(text, '\r') - pairs;
  if (feeds >= std::max(pairs, returns)) return "\n";
  return pairs >= returns ? "\r\n" : "\r";
}

}  // namespace

TextFormat TextFormat::of(const std::string& bytes) {
  constexpr std::size_t kSampleBytes = 8;
  const std::string text = decode_text(bytes);
  // The encoding is the one that turns the start of the text back into the start of the file.
  for (const bool has_mark : {true, false}) {
    for (const Encoding encoding :
         {Encoding::Utf16LittleEndian, Encoding::Utf16BigEndian, Encoding::Utf8}) {
      const std::string start = in_encoding(
          (has_mark ? "\uFEFF" : "") + std::string(utf8::start_of(text, kSampleBytes)), encoding);
      if (!start.empty() && bytes.starts_with(start))
        return {encoding, has_mark, commonest_line_end(text)};
    }
  }
  return {};
}

std::string TextFormat::encode(std::string_view text) const {
  // Without a mark, UTF-16 is recognised only by an ASCII character at its start.
  const bool needs_mark =
      encoding != Encoding::Utf8 && !text.empty() && static_cast<unsigned char>(text[0]) >= 0x80;
  std::string lines = has_byte_order_mark || needs_mark ? "\uFEFF" : "";
  lines.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\r\n")) continue;
    if (text[at] == '\n' || text[at] == '\r') {
      lines += line_end;
    } else {
      lines += text[at];
    }
  }
  return in_encoding(std::move(lines), encoding);
}

}  // namespace kumiko
