#include "core/base/encoding.hpp"

#include <array>
#include <boost/locale/encoding_utf.hpp>

namespace kumiko {
namespace {

namespace conv = boost::locale::conv;

std::string_view mark_of(Encoding encoding) {
  constexpr std::array<std::string_view, 4> kMarks{"", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"};
  return kMarks[static_cast<std::size_t>(encoding)];
}

/// How far the byte at `offset` is shifted within its 16-bit unit.
unsigned shift_at(std::size_t offset, Encoding encoding) {
  return (offset % 2 == 0) == (encoding == Encoding::Utf16BigEndian) ? 8 : 0;
}

}  // namespace

Encoding encoding_of(std::string_view bytes) {
  using enum Encoding;
  for (const Encoding encoding : {Utf8WithMark, Utf16LittleEndian, Utf16BigEndian})
    if (bytes.starts_with(mark_of(encoding))) return encoding;
  return Utf8;
}

std::string decode_text(std::string bytes) {
  const Encoding encoding = encoding_of(bytes);
  if (encoding == Encoding::Utf8WithMark) bytes.erase(0, mark_of(encoding).size());
  if (!is_utf16(encoding) || bytes.size() % 2 != 0) return bytes;
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t i = 0; i < bytes.size(); ++i)
    units[i / 2] |=
        static_cast<char16_t>(static_cast<unsigned char>(bytes[i]) << shift_at(i, encoding));
  try {
    return conv::utf_to_utf<char>(units.data() + 1, units.data() + units.size(), conv::stop);
  } catch (const conv::conversion_error&) {
    return bytes;
  }
}

std::string encode_text(std::string_view text, Encoding encoding) {
  std::string bytes(mark_of(encoding));
  if (!is_utf16(encoding)) return bytes.append(text);
  const std::u16string units = conv::utf_to_utf<char16_t>(text.data(), text.data() + text.size());
  for (std::size_t i = 0; i < 2 * units.size(); ++i)
    bytes += static_cast<char>(units[i / 2] >> shift_at(i, encoding));
  return bytes;
}

std::string_view utf16_problem(std::string_view text) {
  if (is_utf16(encoding_of(text))) return "is UTF-16 with half a character in it";
  if (text.substr(0, 2).find('\0') == std::string_view::npos) return {};
  return "has a zero byte at its start, as UTF-16 without a byte order mark does";
}

}  // namespace kumiko
