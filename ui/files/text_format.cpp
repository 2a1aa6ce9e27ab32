#include "ui/files/text_format.hpp"

#include <algorithm>

namespace kumiko {
namespace {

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
  return {encoding_of(bytes), commonest_line_end(decode_text(bytes))};
}

std::string TextFormat::encode(std::string_view text) const {
  std::string lines;
  lines.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\r\n")) continue;
    if (text[at] == '\n' || text[at] == '\r') {
      lines += line_end;
    } else {
      lines += text[at];
    }
  }
  return encode_text(lines, encoding);
}

}  // namespace kumiko
