#pragma once

#include <string_view>

#include "core/base/listing.hpp"

namespace kumiko::emit {

/// The lines of a text that comes from no source, such as the input or the results.
Listing plain_listing(std::string_view text);

}  // namespace kumiko::emit
