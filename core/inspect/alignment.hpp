#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/base/listing.hpp"

namespace kumiko::inspect {

inline constexpr std::size_t kNoLine = SIZE_MAX;

/// A row of two listings that stand side by side. It has a line of either, or of both.
struct AlignedRow {
  std::size_t before = kNoLine;
  std::size_t after = kNoLine;

  bool operator==(const AlignedRow&) const = default;
};

/// Puts the lines of two listings into rows, each listing in its own order. Lines share a row if
/// they have the same subject, or if they have none and the same text. A line that has moved gets
/// two rows, one for each place. `has_moved` names those that are known to.
std::vector<AlignedRow> align(const Listing& before, const Listing& after,
                              const std::function<bool(std::uint32_t subject)>& has_moved = {});

/// Marks the longest increasing subsequence of the values other than `kNoLine`.
std::vector<bool> longest_increasing(std::span<const std::size_t> values);

/// The line without its indentation.
std::string_view trimmed(std::string_view line);

}  // namespace kumiko::inspect
