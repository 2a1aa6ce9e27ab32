#pragma once

#include <optional>
#include <string>

#include "core/base/listing.hpp"

namespace kumiko::cli {

struct TextDiff {
  std::size_t first_line = 0;  ///< The first that differs, from 0.
  /// For people: the first few changes, as `-` and `+` lines among those around them.
  std::string text;
};

/// Nothing if the lines are the same.
std::optional<TextDiff> text_diff(const Listing& recorded, const Listing& actual);

}  // namespace kumiko::cli
