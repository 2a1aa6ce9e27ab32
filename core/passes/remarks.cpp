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
  return remark.cause && remark.reason.get().message.find("{cause") != std::string_view::npos;
}

std::optional<HelperName> helper_name(const Op* op) {
  if (op == nullptr || !op->is_helper) return std::nullopt;
  if (op->is(Opcode::Loop)) return HelperName{"loop", {}, "L" + std::to_string(op->label)};
  return HelperName{op->is(Opcode::Call) ? short_id(op->function) : mnemonic(op->opcode),
                    op->result ? op->result : op->operands.front()};
}

/// Makes a message name a helper where it has `{role}`, so that nothing is claimed of the whole
/// expression that is true of only one of its instructions.
void name_helper(std::string& message, std::string_view role,
                 const std::optional<HelperName>& helper) {
  if (!helper) return;
  const std::string placeholder = fmt::format("`{{{}}}`", role);
  const std::string name = fmt::format("`{}`", helper->text);
  const std::size_t first = message.find(placeholder);
  if (first == std::string::npos) return;
  for (std::size_t at = message.rfind(placeholder); at != first; at = message.rfind(placeholder))
    message.replace(at, placeholder.size(), name);
  message.replace(first, placeholder.size(),
                  helper->operation.empty()
                      ? name
                      : fmt::format("{} (the `{}` for {})", name, helper->operation, placeholder));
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
                  std::string(name), "", helper_name(&subject), helper_name(cause),
                  row_of(subject.opcode).reads_input});
}

std::vector<const Remark*> Remarks::applied() const {
  std::vector<const Remark*> found;
  for (const Remark& remark : all_)
    if (is_applied(remark.reason)) found.push_back(&remark);
  return found;
}

void Remarks::set_cause(std::size_t remark, OpId cause, const Span& span) {
  all_[remark].cause = cause;
  all_[remark].cause_span = span;
}

void Remarks::set_cause_register(const Op& cause, Reg reg) {
  if (!is_stopped_ && cause.is(Opcode::Loop)) all_.back().cause_helper = HelperName{"", reg};
}

void Remarks::name_ops(const Module& module) {
  for (Remark& remark : all_)
    for (std::optional<HelperName>* helper : {&remark.subject_helper, &remark.cause_helper})
      if (*helper && (*helper)->reg) (*helper)->text = "%" + module[(*helper)->reg];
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
  std::string message(reason.message);
  name_helper(message, "subject", remark.subject_helper);
  name_helper(message, "cause", remark.cause_helper);
  Diagnostic worded{
      .severity = Severity::Remark,
      .code = std::string(reason.code),
      .message = fmt::format(fmt::runtime(message), fmt::arg("subject", subject),
                             fmt::arg("subject_source", subject), fmt::arg("cause", cause),
                             fmt::arg("cause_source", cause), fmt::arg("name", remark.name)),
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
