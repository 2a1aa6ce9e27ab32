#include "core/emit/plain_listing.hpp"

#include <algorithm>

namespace kumiko::emit {

Listing plain_listing(std::string_view text) {
  Listing listing;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    listing.add_line(0, line);
  }
  return listing;
}

}  // namespace kumiko::emit
