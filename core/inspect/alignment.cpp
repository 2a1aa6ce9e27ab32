#include "core/inspect/alignment.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace kumiko::inspect {
namespace {

/// For each line of `after`, the line of `before` that is the same thing. Where a subject or a text
/// repeats, as with a loop's two ends, the lines are paired in order.
std::vector<std::size_t> earlier_lines(const Listing& before, const Listing& after) {
  std::unordered_map<std::uint32_t, std::vector<std::size_t>> by_subject;
  std::map<std::string_view, std::vector<std::size_t>> by_text;
  const auto same_as = [&](const Listing& listing, std::size_t line) -> std::vector<std::size_t>& {
    const std::uint32_t subject = listing.lines()[line].subject;
    return subject == ListingLine::kNoSubject ? by_text[listing.line(line)] : by_subject[subject];
  };
  for (std::size_t line = before.lines().size(); line-- > 0;) same_as(before, line).push_back(line);
  std::vector<std::size_t> earlier(after.lines().size(), kNoLine);
  for (std::size_t line = 0; line < earlier.size(); ++line) {
    std::vector<std::size_t>& left = same_as(after, line);
    if (left.empty()) continue;
    earlier[line] = left.back();
    left.pop_back();
  }
  return earlier;
}

}  // namespace

std::vector<AlignedRow> align(const Listing& before, const Listing& after,
                              const std::function<bool(std::uint32_t)>& has_moved) {
  std::vector<std::size_t> earlier = earlier_lines(before, after);
  for (std::size_t line = 0; has_moved && line < earlier.size(); ++line) {
    const std::uint32_t subject = after.lines()[line].subject;
    if (subject != ListingLine::kNoSubject && has_moved(subject)) earlier[line] = kNoLine;
  }
  const std::vector<bool> stands_still = longest_increasing(earlier);

  std::vector<AlignedRow> rows;
  std::size_t next_before = 0;
  std::size_t next_after = 0;
  // Between two shared rows, what is gone comes before what has taken its place.
  const auto add_rows_until = [&](std::size_t end_before, std::size_t end_after) {
    for (; next_before < end_before; ++next_before) rows.push_back({next_before, kNoLine});
    for (; next_after < end_after; ++next_after) rows.push_back({kNoLine, next_after});
  };
  for (std::size_t line = 0; line < earlier.size(); ++line) {
    if (!stands_still[line]) continue;
    add_rows_until(earlier[line], line);
    rows.push_back({next_before++, next_after++});
  }
  add_rows_until(before.lines().size(), after.lines().size());
  return rows;
}

std::vector<bool> longest_increasing(std::span<const std::size_t> values) {
  std::vector<std::size_t> ends;
  std::vector<std::size_t> previous(values.size(), kNoLine);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] == kNoLine) continue;
    const auto longer = std::ranges::partition_point(
        ends, [&](std::size_t end) { return values[end] < values[i]; });
    if (longer != ends.begin()) previous[i] = *(longer - 1);
    *(longer == ends.end() ? &ends.emplace_back() : &*longer) = i;
  }
  std::vector<bool> is_in_run(values.size());
  for (std::size_t i = ends.empty() ? kNoLine : ends.back(); i != kNoLine; i = previous[i])
    is_in_run[i] = true;
  return is_in_run;
}

std::string_view trimmed(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(' '), line.size()));
}

}  // namespace kumiko::inspect
