#include "core/passes/remarks.hpp"

#include <fmt/format.h>

#include "core/base/quote.hpp"

namespace kumiko::passes {
namespace {

struct Wording {
  std::string_view code;
  std::string_view message;  ///< {0} is the subject's text, {1} the cause's, and {2} the name.
  std::string_view note;     ///< Shown at the cause.
};

Wording wording_of(Reason reason) {
  switch (reason) {
    case Reason::ScalarHoisted:
      return {"scalar-hoisted",
              "`{0}` has no axes, so it is read once, before the loop over `{2}`"};
    case Reason::Inlined: return {"inlined", "`{2}` was replaced by a copy of its code"};
    case Reason::CopyShared:
      return {"copy-shared", "`{2}` shares the copy made for an earlier use"};
    case Reason::SameValue:
      return {"same-value", "`{0}` has been calculated already", "this one is kept"};
    case Reason::Reordered:
      return {"reordered",
              "the body of the loop over `{2}` now starts with what waits for nothing"};
    case Reason::Fused: return {"fused", "two loops over `{2}` became one", "this is the first"};
    case Reason::Unused:
      return {"unused", "an instruction for `{0}` is never used, and was removed"};
    case Reason::Invariant:
      return {"invariant",
              "`{0}` is the same on every turn, so it was moved before the loop over `{2}`"};
    case Reason::Folded: return {"folded", "`{0}` is always {2}"};
    case Reason::BranchKnown: return {"branch-known", "`{0}` always takes the same branch"};
    case Reason::OtherPosition:
      return {"other-position",
              "not inlined: `{2}` is read at another position than the current one"};
    case Reason::WouldRepeatLoops:
      return {"would-repeat-loops",
              "not inlined: the loops inside `{2}` would run again for every pair"};
    case Reason::WouldSinkLoop:
      return {"would-sink-loop",
              "not inlined: a reduction that `{2}` makes once would run again for every element"};
    case Reason::SharesOutputLoop:
      return {"shares-output-loop",
              "not inlined: a reduction in `{2}` has been fused with its output loop"};
    case Reason::OverBudget:
      return {"over-budget", "not inlined: with a copy of `{2}` the code would grow too large"};
    case Reason::OtherCollection:
      return {"other-collection",
              "not fused: this loop over `{2}` does not run over the same register and axis as the "
              "one before",
              "this is the loop before"};
    case Reason::WorkBetween:
      return {"work-between", "not fused: `{1}` stands between the two loops over `{2}`",
              "it is calculated here"};
    case Reason::NeedsFinishedResult:
      return {"needs-finished-result",
              "not fused: this loop over `{2}` needs `{1}`, which is ready only when the earlier "
              "loop ends",
              "it is calculated here"};
    case Reason::WouldFail: return {"would-fail", "not folded: `{0}` has no answer ({2})"};
  }
  return {};
}

std::string excerpt(const Span& span, const SourceSet& sources) {
  if (!span.file) return "";
  const std::string_view text = sources.text(span);
  const std::size_t line_end = text.substr(0, 100).find_first_of("\r\n");
  return line_end == std::string_view::npos
             ? shortened(text)
             : shortened(std::string(text.substr(0, line_end)) + " ...");
}

}  // namespace

Diagnostics word_remarks(const Remarks& remarks, std::string_view pass, const SourceSet& sources) {
  Diagnostics worded;
  for (const Remark& remark : remarks.all()) {
    const Wording wording = wording_of(remark.reason);
    worded.push_back(
        {.severity = Severity::Remark,
         .code = std::string(wording.code),
         .message = fmt::format(fmt::runtime(wording.message), excerpt(remark.span, sources),
                                excerpt(remark.cause_span, sources), remark.name),
         .span = remark.span,
         .pass = std::string(pass),
         .applied = is_applied(remark.reason)});
    if (!wording.note.empty()) worded.back().note(remark.cause_span, std::string(wording.note));
  }
  return worded;
}

}  // namespace kumiko::passes
