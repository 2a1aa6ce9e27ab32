#pragma once

#include <map>
#include <string>
#include <string_view>

namespace kumiko::ui {

/// The assets are the examples and lessons that the build compiles in, by their paths below
/// assets/.
const std::map<std::string, std::string_view>& assets();

}  // namespace kumiko::ui
