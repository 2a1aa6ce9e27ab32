#include "core/inspect/diff.hpp"

#include <algorithm>
#include <map>

namespace kumiko::inspect {
namespace {

constexpr std::size_t kNoLine = SIZE_MAX;

/// How the lines of a listing nest, and how to find each again in another listing.
class Outline {
 public:
  explicit Outline(const Listing& text)
      : listing(text), parents(text.lines().size(), kNoLine), openers(parents) {
    std::vector<std::size_t> open;
    for (std::size_t line = 0; line < parents.size(); ++line) {
      while (!open.empty() && indent(open.back()) >= indent(line)) open.pop_back();
      if (!open.empty()) parents[line] = open.back();
      open.push_back(line);
      if (subject(line) == ListingLine::kNoSubject) {
        by_text_[listing.line(line)].push_back(line);
        continue;
      }
      std::vector<std::size_t>& same = by_subject_[subject(line)];
      if (!same.empty()) openers[line] = same.front();
      same.push_back(line);
    }
  }

  std::uint32_t subject(std::size_t line) const { return listing.lines()[line].subject; }
  std::string_view text(std::size_t line) const { return trimmed(listing.line(line)); }
  std::size_t first_line_of(std::uint32_t wanted) const {
    const auto found = by_subject_.find(wanted);
    return found == by_subject_.end() ? kNoLine : found->second.front();
  }

  /// For each of our lines, the other's. Where a key repeats, they are paired in order.
  std::vector<std::size_t> partners_in(const Outline& other) const {
    std::vector<std::size_t> partners(parents.size(), kNoLine);
    const auto pair_up = [&](const auto& ours, const auto& theirs) {
      for (const auto& [key, lines] : ours)
        if (const auto match = theirs.find(key); match != theirs.end())
          for (std::size_t i = 0; i < std::min(lines.size(), match->second.size()); ++i)
            partners[lines[i]] = match->second[i];
    };
    pair_up(by_subject_, other.by_subject_);
    pair_up(by_text_, other.by_text_);
    return partners;
  }

  /// `%t5`, or for a loop `loop rows`.
  std::string name(std::size_t line) const {
    const std::string_view words = text(line);
    const std::size_t first_end = words.find(' ');
    return std::string(
        words.substr(0, words.starts_with('%') ? first_end : words.find(' ', first_end + 1)));
  }

  const Listing& listing;
  std::vector<std::size_t> parents;
  std::vector<std::size_t> openers;  ///< For a line that ends a block.

 private:
  std::size_t indent(std::size_t line) const { return listing.line(line).find_first_not_of(' '); }

  std::unordered_map<std::uint32_t, std::vector<std::size_t>> by_subject_;
  std::map<std::string_view, std::vector<std::size_t>> by_text_;
};

/// Marks the longest increasing run among the values other than kNoLine. Those lines are the ones
/// that stood still, so that as few as possible count as moved.
std::vector<bool> longest_increasing(const std::vector<std::size_t>& values) {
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

class Differ {
 public:
  Differ(const Listing& before, const Listing& after, const Replacements& replacements)
      : before_(before),
        after_(after),
        replacements_(replacements),
        old_line_(after_.partners_in(before_)),
        new_line_(before_.partners_in(after_)) {}

  std::vector<DiffLine> run() {
    std::vector<std::size_t> in_same_block = old_line_;
    for (std::size_t line = 0; line < old_line_.size(); ++line)
      if (old_line_[line] != kNoLine && changed_block(line)) in_same_block[line] = kNoLine;
    const std::vector<bool> stood_still = longest_increasing(in_same_block);

    std::vector<Change> changes(old_line_.size());
    for (std::size_t line = 0; line < old_line_.size(); ++line) {
      DiffLine now = compare(line, stood_still[line]);
      if (const std::size_t opener = after_.openers[line]; opener != kNoLine)
        now = {changes[opener] == Change::Rewritten ? Change::None : changes[opener], line, "",
               true};
      changes[line] = now.change;
      // What is gone comes before what replaced it.
      add_gone_lines_before(stood_still[line] ? old_line_[line] + 1 : next_line_that_stays());
      lines_.push_back(std::move(now));
    }
    add_gone_lines_before(new_line_.size());
    return std::move(lines_);
  }

 private:
  bool changed_block(std::size_t line) const {
    const std::size_t parent = after_.parents[line];
    return (parent == kNoLine ? kNoLine : old_line_[parent]) != before_.parents[old_line_[line]];
  }

  DiffLine compare(std::size_t line, bool stood_still) const {
    const std::size_t old = old_line_[line];
    if (old == kNoLine) return {Change::New, line};
    if (!stood_still) return {Change::Moved, line, "from " + old_place(line)};
    if (before_.text(old) == after_.text(line)) return {Change::None, line};
    return {Change::Rewritten, line, "was " + std::string(before_.text(old))};
  }

  std::string old_place(std::size_t line) const {
    const std::size_t old = old_line_[line];
    const std::size_t parent = before_.parents[old];
    if (parent == kNoLine) return "the top";
    const bool is_in_op = before_.subject(parent) != ListingLine::kNoSubject;
    if (changed_block(line)) return is_in_op ? before_.name(parent) : "outside the loops";
    if (old == parent + 1) return "the top of its block";
    const std::size_t opener = before_.openers[old - 1];
    return "after " + before_.name(opener == kNoLine ? old - 1 : opener);
  }

  std::size_t next_line_that_stays() const {
    std::size_t old = next_old_;
    while (old < new_line_.size() && new_line_[old] == kNoLine) ++old;
    return old;
  }

  void add_gone_lines_before(std::size_t end) {
    for (; next_old_ < end; ++next_old_) {
      if (new_line_[next_old_] != kNoLine) continue;
      const std::size_t replacement = line_of_replacement(before_.subject(next_old_));
      const bool is_closer = before_.openers[next_old_] != kNoLine;
      lines_.push_back(
          {replacement == kNoLine ? Change::Removed : Change::Merged, next_old_,
           replacement == kNoLine || is_closer ? "" : "into " + after_.name(replacement),
           is_closer});
    }
  }

  std::size_t line_of_replacement(std::uint32_t subject) const {
    for (auto replacement = replacements_.find(subject); replacement != replacements_.end();
         replacement = replacements_.find(replacement->second))
      if (const std::size_t line = after_.first_line_of(replacement->second); line != kNoLine)
        return line;
    return kNoLine;
  }

  Outline before_;
  Outline after_;
  const Replacements& replacements_;
  std::vector<std::size_t> old_line_;
  std::vector<std::size_t> new_line_;
  std::vector<DiffLine> lines_;
  std::size_t next_old_ = 0;
};

}  // namespace

std::vector<DiffLine> diff(const Listing& before, const Listing& after,
                           const Replacements& replacements) {
  return Differ(before, after, replacements).run();
}

std::string_view trimmed(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(' '), line.size()));
}

}  // namespace kumiko::inspect
