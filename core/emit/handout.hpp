#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/listing.hpp"
#include "core/base/source.hpp"
#include "core/emit/plain_listing.hpp"

namespace kumiko::emit {

/// What a pass did to a line of a handout's listing.
struct HandoutMark {
  char sign = ' ';
  std::string kind;  ///< One of the style sheet's classes: "gone", "new", "moved" or "changed".
  std::string note;
};

/// In its texts, code stands between backticks.
struct HandoutSection {
  std::string title;
  std::vector<std::string> paragraphs;
  Listing listing;
  std::vector<HandoutMark> marks;  ///< One for each line, or none.
  std::vector<std::string> remarks;
  /// It belongs to the section before it, and is left out of the contents.
  bool is_subsection = false;
};

/// One HTML page without scripts or outside files: each of the sources, then each section. A line
/// that came from one of the sources links to its line there.
std::string handout(std::string_view title, const SourceSet& sources,
                    std::span<const HandoutSection> sections);

}  // namespace kumiko::emit
