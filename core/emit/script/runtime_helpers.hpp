#pragma once

#include <string_view>
#include <vector>

#include "core/base/listing.hpp"

namespace kumiko::emit::script {

/// The lines of the helpers in `library` that `code` calls, and of those that they call, with an
/// empty line before each helper.
///
/// A library is runtime.js or runtime.rb, in which each paragraph but the first is one helper. Type
/// annotations are left out, and so is a line marked "with decimals" if the schema has none.
std::vector<std::string_view> helpers_called(const Listing& code, std::string_view library,
                                             bool has_decimals);

}  // namespace kumiko::emit::script
