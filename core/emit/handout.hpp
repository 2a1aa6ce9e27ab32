#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/base/listing.hpp"
#include "core/base/source.hpp"
#include "core/emit/plain_listing.hpp"

namespace kumiko::emit {

struct HandoutSection {
  std::string_view title;
  std::string_view summary;  ///< May be empty.
  const Listing* listing = nullptr;
};

/// One HTML page without scripts or outside files: each of the sources, then each section. A line
/// that came from one of the sources links to its line there.
std::string handout(std::string_view title, const SourceSet& sources,
                    std::span<const HandoutSection> sections);

}  // namespace kumiko::emit
