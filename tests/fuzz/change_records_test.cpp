// On random schemas and orders of passes, the marks of a column, their counts, the remarks, History
// and stepping agree with each other. The listings are the judge: only their text is trusted.

#include <doctest/doctest.h>

#include <map>
#include <set>

#include "core/inspect/alignment.hpp"
#include "core/inspect/history.hpp"
#include "core/inspect/pipeline.hpp"
#include "tests/fuzz/trial.hpp"
#include "ui/model/inspector/diff_lines.hpp"

namespace kumiko::testing {
namespace {

using inspect::Change;
using inspect::ChangeRecord;

struct PrintedOp {
  std::string text;
  std::vector<std::uint32_t> loops;  ///< Those around it.

  bool operator==(const PrintedOp&) const = default;
};

std::map<std::uint32_t, PrintedOp> printed_ops(const Listing& listing) {
  std::map<std::uint32_t, PrintedOp> ops;
  std::vector<std::uint32_t> loops;
  for (std::size_t line = 0; line < listing.lines().size(); ++line) {
    const std::uint32_t op = listing.lines()[line].subject;
    const std::string text(inspect::trimmed(listing.line(line)));
    if (text == "end_loop") {
      loops.pop_back();
    } else if (op != ListingLine::kNoSubject) {
      ops[op] = {text, loops};
      if (text.starts_with("loop ")) loops.push_back(op);
    }
  }
  return ops;
}

/// Returns the marks, as the two columns have them.
std::map<std::uint32_t, Change> check_marks(const inspect::Code& before, const inspect::Code& after,
                                            const ChangeRecord& record) {
  const auto old_ops = printed_ops(before.listing());
  const auto new_ops = printed_ops(after.listing());
  const ui::DiffLines diff = ui::diff_lines(
      {before.listing()}, {after.listing()},
      [&](std::uint32_t op) { return record.find(lir::OpId(op)); }, true);
  REQUIRE(diff.before.size() == diff.after.size());
  std::map<std::uint32_t, Change> marks;
  for (std::size_t row = 0; row < diff.after.size(); ++row) {
    const ui::ColumnLine& old = diff.before[row];
    const ui::ColumnLine& line =
        diff.after[row].kind == ui::ColumnLine::Kind::Code ? diff.after[row] : old;
    if (!line.op || line.is_closer) continue;
    const std::uint32_t op = line.op.index;
    const bool has_one_row = old.kind == diff.after[row].kind;
    if (line.change != Change::None) marks[op] = line.change;
    INFO(line.code, " is marked ", line.note);
    CHECK(is_gone(line.change) == !new_ops.contains(op));
    CHECK((line.change == Change::New) == !old_ops.contains(op));
    if (!old_ops.contains(op) || !new_ops.contains(op)) continue;
    if (line.change == Change::None) CHECK((has_one_row && old_ops.at(op) == new_ops.at(op)));
    if (line.change == Change::Rewritten || line.change == Change::Updated)
      CHECK(old_ops.at(op).text != new_ops.at(op).text);
    if (has_moved(line.change)) CHECK_FALSE(has_one_row);
  }
  inspect::ChangeCounts counts;
  for (const auto& [op, change] : marks) ++counts[change];
  CHECK(counts == record.counts());
  return marks;
}

void check_history(const inspect::Pipeline& passes, std::size_t stage,
                   const std::map<std::uint32_t, Change>& marks) {
  for (const auto& [op, printed] : printed_ops(passes[stage - 1].code->listing())) {
    const std::vector<inspect::Event> events = inspect::history(passes, stage - 1, lir::OpId(op));
    INFO(printed.text, ": ", inspect::sentence(events));
    bool has_changed = false;
    for (const inspect::Event& event : events) {
      if (event.stage != stage) continue;
      // What others were merged into stays as it is.
      if (!event.phrase.starts_with("took over")) {
        has_changed = true;
      } else if (event.op.index == op) {
        CHECK(std::ranges::any_of(marks, [&](const auto& mark) {
          return passes.changes(stage).find(lir::OpId(mark.first))->replacement == event.op;
        }));
      }
    }
    CHECK(has_changed == marks.contains(op));
  }
}

/// A rewrite by itself does to its subject what its remark says.
void check_step(const inspect::Pipeline& passes, std::size_t stage, std::size_t number) {
  const inspect::LirStage before = passes.partly(stage, number - 1);
  const inspect::LirStage after = passes.partly(stage, number);
  const std::vector<const passes::Remark*> applied = after.remarks.applied();
  REQUIRE(applied.size() == number);
  const passes::Remark& remark = *applied.back();
  INFO("rewrite ", number, ": ", word_remark(remark, "", passes.sources()).message);
  CHECK(remark.subject == passes[stage].remarks.applied()[number - 1]->subject);
  const auto marks =
      check_marks(*before.code, *after.code,
                  ChangeRecord(*before.code, *after.code, std::span(applied).last(1)));
  REQUIRE(marks.contains(remark.subject.index));
  CHECK(change_name(marks.at(remark.subject.index)) ==
        std::array{"", "moved", "merged", "inlined", "removed", "rewritten"}.at(
            static_cast<std::size_t>(effect_of(remark.reason))));
}

}  // namespace

TEST_CASE("marks, counts, remarks, History and stepping agree with the listings") {
  constexpr std::size_t kLargestModule = 400;
  const std::uint32_t first = setting("KUMIKO_SEED", 1);
  std::set<Change> seen;
  for (std::uint32_t seed = first; seed < first + setting("KUMIKO_SCHEMAS", 150); ++seed) {
    const Trial trial(seed);
    std::vector<inspect::Step> steps;
    for (const PassRun& run : trial.order)
      steps.push_back({std::string(run.pass->name), std::to_string(steps.size())});
    inspect::Pipeline passes(compile(trial.generated.schema, trial_modules()),
                             seed % 3 == 0 ? inspect::standard_steps() : steps);
    while (!passes.advance()) continue;
    for (std::size_t stage = 1; stage < passes.size() && passes[stage].code->size <= kLargestModule;
         ++stage) {
      INFO("seed ", seed, ", stage ", stage, ", ", passes.step(stage).pass);
      const std::size_t rewrites = passes[stage].rewrites;
      if (rewrites == 0) {
        CHECK(passes[stage].code->listing().text() == passes[stage - 1].code->listing().text());
        continue;
      }
      const auto marks =
          check_marks(*passes[stage - 1].code, *passes[stage].code, passes.changes(stage));
      for (const auto& [op, change] : marks) seen.insert(change);
      check_history(passes, stage, marks);
      for (const std::size_t number : std::set<std::size_t>{1, 1 + (seed % rewrites), rewrites})
        check_step(passes, stage, number);
    }
  }
  CHECK(seen.size() == static_cast<std::size_t>(Change::Updated));
}

}  // namespace kumiko::testing
