#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kumiko {

/// The candidate that `written` is most likely a misspelling of, or nothing if none is close.
std::string_view closest_name(std::string_view written,
                              const std::vector<std::string_view>& candidates);

/// "did you mean `total`?", or an empty string if no candidate is close.
std::string did_you_mean(std::string_view written, const std::vector<std::string_view>& candidates);

}  // namespace kumiko
