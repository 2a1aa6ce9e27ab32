#pragma once

#include <string>
#include <string_view>

namespace kumiko {

/// Full Unicode case mappings, with no regard to locale or context.
std::string upcase(std::string_view text);
std::string downcase(std::string_view text);

}  // namespace kumiko
