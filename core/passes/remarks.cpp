#include "core/passes/remarks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "core/lir/walk.hpp"

namespace kumiko::passes {
namespace {

using namespace lir;

auto sortable(const Span& span) { return std::tuple(span.file, span.begin, span.end); }

bool mentions_cause(const Remark& remark) {
  return remark.cause && remark.reason.get().message.find("{cause}") != std::string_view::npos;
}

}  // namespace

bool Remarks::apply(const Reason& reason, const Op& subject, const Op* cause,
                    std::string_view name) {
  is_stopped_ = rewrites_ == most_rewrites_;
  if (is_stopped_) return false;
  ++rewrites_;
  add(reason, subject, cause, name);
  return true;
}

void Remarks::decline(const Reason& reason, const Op& subject, const Op* cause,
                      std::string_view name) {
  if (!is_stopped_) add(reason, subject, cause, name);
}

void Remarks::add(const Reason& reason, const Op& subject, const Op* cause, std::string_view name) {
  all_.push_back({reason, declaration_, subject.id, subject.span,
                  cause != nullptr ? cause->id : OpId{}, cause != nullptr ? cause->span : Span{},
                  std::string(name)});
}

void Remarks::set_cause(std::size_t remark, OpId cause, const Span& span) {
  all_[remark].cause = cause;
  all_[remark].cause_span = span;
}

void Remarks::name_causes(const Module& module) {
  if (std::ranges::none_of(all_, mentions_cause)) return;
  // A `yield` has the span of its declaration's whole expression, as has any copy of the value.
  std::map<decltype(sortable({})), std::string_view> names;
  for (const Declaration& declaration : module.declarations) {
    if (declaration.name.find('.') != std::string::npos) continue;  // Not the author's.
    const std::string_view name = std::string_view(declaration.name);
    for_each_op(declaration.body, [&](const Op& op) {
      if (op.is(Opcode::Yield)) names.emplace(sortable(op.span), name.substr(0, name.find('@')));
    });
  }
  for (Remark& remark : all_) {
    if (!mentions_cause(remark)) continue;
    const auto found = names.find(sortable(remark.cause_span));
    // Inside a declaration, its own name would only puzzle.
    if (found != names.end() && found->second != module[remark.declaration].name)
      remark.cause_name = found->second;
  }
}

Diagnostic word_remark(const Remark& remark, std::string_view pass, const SourceSet& sources) {
  const Reason& reason = remark.reason;
  const std::string subject = excerpt(sources, remark.span);
  const std::string cause =
      remark.cause_name.empty() ? excerpt(sources, remark.cause_span) : remark.cause_name;
  Diagnostic worded{
      .severity = Severity::Remark,
      .code = std::string(reason.code),
      .message = fmt::format(fmt::runtime(reason.message), fmt::arg("subject", subject),
                             fmt::arg("cause", cause), fmt::arg("name", remark.name)),
      .span = remark.span,
      .pass = std::string(pass),
      .applied = is_applied(reason)};
  if (!reason.note.empty()) worded.note(remark.cause_span, std::string(reason.note));
  return worded;
}

Diagnostics word_remarks(const Remarks& remarks, std::string_view pass, const SourceSet& sources) {
  Diagnostics worded;
  for (const Remark& remark : remarks.all()) worded.push_back(word_remark(remark, pass, sources));
  return worded;
}

std::string history_phrase(const Remark& remark) {
  return fmt::format(fmt::runtime(remark.reason.get().phrase), fmt::arg("name", remark.name));
}

}  // namespace kumiko::passes
