#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// A file's text is UTF-8, or else what its byte order mark says. Inside Kumiko all text is UTF-8.
namespace kumiko {

enum class Encoding : std::uint8_t { Utf8, Utf8WithMark, Utf16LittleEndian, Utf16BigEndian };

Encoding encoding_of(std::string_view bytes);
constexpr bool is_utf16(Encoding encoding) { return encoding >= Encoding::Utf16LittleEndian; }

/// Turns a file's bytes into UTF-8 without a mark. Bytes that are not valid are left as they are,
/// so that the reader can report them.
std::string decode_text(std::string bytes);
std::string encode_text(std::string_view text, Encoding encoding);

/// Says what is wrong with a decoded text that is still UTF-16, in words that follow "the file".
/// It is empty for any other text.
std::string_view utf16_problem(std::string_view text);

}  // namespace kumiko
