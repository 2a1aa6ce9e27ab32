#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/base/listing.hpp"

namespace kumiko::inspect {

enum class Change : std::uint8_t { None, New, Removed, Moved, Merged, Rewritten };

/// A removed or merged line is one of the earlier listing's.
constexpr bool is_gone(Change change) {
  return change == Change::Removed || change == Change::Merged;
}

struct DiffLine {
  Change change = Change::None;
  std::size_t line = 0;
  /// Where it moved from, what it merged into, or what it said before.
  std::string note;
  bool is_closer = false;  ///< It only ends a block, and changes with the line that opens it.
};

/// Maps each subject that was replaced to the subject that took its place.
using Replacements = std::unordered_map<std::uint32_t, std::uint32_t>;

/// The lines of `after`, with those that are gone put back where they stood. Lines are matched by
/// their subjects, so an instruction is recognised wherever it is and whatever it now says.
std::vector<DiffLine> diff(const Listing& before, const Listing& after,
                           const Replacements& replacements = {});

/// The line without its indentation.
std::string_view trimmed(std::string_view line);

}  // namespace kumiko::inspect
