#include "core/inspect/provenance.hpp"

#include <algorithm>

namespace kumiko::inspect {
namespace {

constexpr std::size_t kLastStage = SIZE_MAX;

/// Within one pass an op may give way to one that then gives way in turn, in either order.
template <class Visit>
void there_and_back(const passes::Remarks& remarks, const Visit& visit) {
  const std::vector<passes::Remark>& all = remarks.all();
  for (std::size_t i = 0; i < 2 * all.size(); ++i) {
    const passes::Remark& remark = all[i < all.size() ? i : 2 * all.size() - 1 - i];
    if (names_replacement(remark)) visit(remark);
  }
}

}  // namespace

bool names_replacement(const passes::Remark& remark) {
  const passes::Effect effect = effect_of(remark.reason);
  return remark.cause && (effect == passes::Effect::Merged || effect == passes::Effect::Inlined);
}

Provenance Provenance::of_source(const Pipeline& pipeline, std::vector<Span> sources) {
  Provenance provenance(std::move(sources));
  if (!provenance.sources_.empty()) provenance.add_replacements(pipeline, 0);
  return provenance;
}

Provenance Provenance::of_op(const Pipeline& pipeline, std::size_t stage, lir::OpId op) {
  Provenance provenance;
  provenance.is_by_source_ = false;
  // A line that a diff shows as removed is found in an earlier stage.
  for (std::size_t at = stage + 1; at-- > 0;) {
    const OpIndex::Entry* entry = pipeline[at].code ? pipeline[at].code->index().find(op) : nullptr;
    if (entry == nullptr) continue;
    provenance.sources_ = {entry->op->span};
    provenance.add(op, {Closeness::Same, 0, kLastStage});
    provenance.add_originals(pipeline, at);
    provenance.add_replacements(pipeline, at);
    break;
  }
  return provenance;
}

void Provenance::add(lir::OpId op, const Member& member) {
  if (member.closeness == Closeness::None) return;
  Member& known = members_.emplace(op, member).first->second;
  known = {std::max(known.closeness, member.closeness),
           std::min(known.first_stage, member.first_stage),
           std::max(known.last_stage, member.last_stage)};
}

void Provenance::add_replacements(const Pipeline& pipeline, std::size_t from_stage) {
  for (std::size_t stage = from_stage + 1; stage < pipeline.size(); ++stage) {
    for (const Copy& copy : pipeline[stage].copies)
      add(copy.copy, {of({}, copy.original, stage), stage, kLastStage});
    there_and_back(pipeline[stage].remarks, [&](const passes::Remark& remark) {
      add(remark.cause, {of(remark.span, remark.subject, stage), stage, kLastStage});
    });
  }
}

void Provenance::add_originals(const Pipeline& pipeline, std::size_t from_stage) {
  for (std::size_t stage = from_stage; stage > 0; --stage) {
    there_and_back(pipeline[stage].remarks, [&](const passes::Remark& remark) {
      if (!members_.contains(remark.cause)) return;
      add(remark.subject, {Closeness::Same, 0, stage - 1});
      if (std::ranges::count(sources_, remark.span) == 0) sources_.push_back(remark.span);
    });
    for (const Copy& copy : pipeline[stage].copies)
      if (members_.contains(copy.copy)) add(copy.original, {Closeness::Same, 0, stage - 1});
  }
}

Closeness Provenance::of(const Span& source) const {
  Closeness closeness = Closeness::None;
  if (!source.file) return closeness;
  for (const Span& chosen : sources_) {
    if (chosen == source) return Closeness::Same;
    if (is_by_source_ && chosen.contains(source)) closeness = Closeness::Part;
  }
  return closeness;
}

Closeness Provenance::of(const Span& source, lir::OpId op, std::size_t stage) const {
  const Closeness by_source = is_by_source_ ? of(source) : Closeness::None;
  const auto member = members_.find(op);
  if (member == members_.end() || stage < member->second.first_stage ||
      stage > member->second.last_stage)
    return by_source;
  return std::max(by_source, member->second.closeness);
}

}  // namespace kumiko::inspect
