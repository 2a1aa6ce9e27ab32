#pragma once

#include <string>
#include <string_view>

namespace kumiko {

/// Appends `text` as a JSON string. Bytes that are not UTF-8 become U+FFFD.
void append_json_string(std::string& json, std::string_view text);
std::string json_quoted(std::string_view text);

/// `text` as the stage dumps spell a string, which is Ruby's way.
std::string dump_quoted(std::string_view text);

/// The start of a text that may be too long for a message.
std::string shortened(std::string_view text);

}  // namespace kumiko
