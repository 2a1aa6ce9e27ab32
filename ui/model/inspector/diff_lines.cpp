#include "ui/model/inspector/diff_lines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <unordered_set>

#include "core/inspect/alignment.hpp"

namespace kumiko::ui {
namespace {

using inspect::Change;
using inspect::kNoLine;

/// "`%t5`" of "`%t5 = ...`", and "loop rows L2" of a loop's header.
std::string_view name_in(std::string_view code) {
  code = inspect::trimmed(code);
  return code.substr(0, code.starts_with('%') ? code.find(' ') : code.find_first_of(":(="));
}

/// Only what a rewrite did to its own subject is written out, or the labels would drown the code.
bool deserves_label(const ColumnLine& line) {
  return !line.is_closer && line.change != Change::None && line.change < Change::New;
}

/// The place of a line that is gone or has moved says what became of it.
ColumnLine gap_opposite(const ColumnLine& old) {
  ColumnLine gap{.kind = ColumnLine::Kind::Gap};
  if (!deserves_label(old)) return gap;
  gap = old;
  gap.kind = ColumnLine::Kind::Gap;
  gap.code = std::string(old.indentation(), ' ');
  gap.label = is_gone(old.change) || old.note.empty()
                  ? old.note
                  : fmt::format("{} {}", name_in(old.code), old.note);
  return gap;
}

ColumnLines marked_lines(const StageListing& from, const ChangeFinder& find_change) {
  ColumnLines lines = plain_lines(from);
  for (ColumnLine& line : lines)
    if (line.subject != ListingLine::kNoSubject)
      if (const inspect::OpChange* change = find_change(line.subject)) mark_change(line, *change);
  return lines;
}

}  // namespace

ColumnLines plain_lines(const StageListing& from) {
  ColumnLines lines(from.listing.lines().size());
  std::unordered_set<std::uint32_t> seen;
  for (std::size_t number = 0; number < lines.size(); ++number) {
    const ListingLine& origin = from.listing.lines()[number];
    const bool has_subject = origin.subject != ListingLine::kNoSubject;
    lines[number] = {.code = std::string(from.listing.line(number)),
                     .source = origin.source,
                     .subject = origin.subject,
                     .op = has_subject && from.has_ops ? lir::OpId(origin.subject) : lir::OpId(),
                     .stage = from.stage,
                     .is_closer = has_subject && !seen.insert(origin.subject).second};
  }
  return lines;
}

void mark_change(ColumnLine& line, const inspect::OpChange& change) {
  // The end of a loop comes, goes and moves with its header, but is never rewritten.
  if (line.is_closer && change.keeps_its_place) return;
  line.change = change.change;
  line.note = fmt::to_string(fmt::join(change.phrases, ", "));
}

DiffLines diff_lines(const StageListing& before, const StageListing& after,
                     const ChangeFinder& find_change, bool is_side_by_side) {
  ColumnLines old_lines = marked_lines(before, find_change);
  ColumnLines new_lines = marked_lines(after, find_change);
  const auto has_moved = [&](std::uint32_t subject) {
    const inspect::OpChange* change = find_change(subject);
    return change != nullptr && !change->keeps_its_place;
  };
  DiffLines diff;
  for (const inspect::AlignedRow row : inspect::align(before.listing, after.listing, has_moved)) {
    ColumnLine old = row.before == kNoLine ? ColumnLine{ColumnLine::Kind::Gap}
                                           : std::move(old_lines[row.before]);
    if (row.after != kNoLine) {
      ColumnLine& line = diff.after.emplace_back(std::move(new_lines[row.after]));
      if (deserves_label(line) && !(is_side_by_side && row.before == kNoLine))
        line.label = line.note;
    } else if (is_side_by_side) {
      diff.after.push_back(gap_opposite(old));
    } else if (is_gone(old.change)) {
      diff.after.push_back(old);
      if (deserves_label(old)) diff.after.back().label = old.note;
    }
    if (is_side_by_side) diff.before.push_back(std::move(old));
  }
  return diff;
}

}  // namespace kumiko::ui
