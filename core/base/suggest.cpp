#include "core/base/suggest.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/ascii.hpp"

namespace kumiko {
namespace {

bool same_letter(char a, char b) { return to_lower(a) == to_lower(b); }

/// Insertions, deletions, changes and swaps of neighbours count one each; letter case is free.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  std::vector<std::size_t> previous = row;
  std::vector<std::size_t> before_previous = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before_previous.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = same_letter(a[i - 1], b[j - 1]) ? 0 : 1;
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
        row[j] = std::min(row[j], before_previous[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string_view closest_name(std::string_view written,
                              const std::vector<std::string_view>& candidates) {
  constexpr std::size_t kLongestName = 100;
  if (written.size() > kLongestName) return {};
  std::string_view best;
  // Three edits turn one word into another, such as `substring` into `to_string`.
  std::size_t too_far =
      written.size() < 12 ? std::min<std::size_t>((written.size() + 1) / 3, 2) + 1 : 4;
  for (const std::string_view candidate : candidates) {
    const auto [shorter, longer] = std::minmax({written.size(), candidate.size()});
    if (longer - shorter >= too_far) continue;
    const std::size_t distance = edit_distance(written, candidate);
    if (distance < too_far) {
      best = candidate;
      too_far = distance;
    }
  }
  return best;
}

std::string did_you_mean(std::string_view written,
                         const std::vector<std::string_view>& candidates) {
  const std::string_view best = closest_name(written, candidates);
  return best.empty() ? "" : "did you mean `" + std::string(best) + "`?";
}

}  // namespace kumiko
