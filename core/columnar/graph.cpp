#include "core/columnar/graph.hpp"

#include "core/kernels/value_text.hpp"

namespace kumiko::columnar {
namespace {

template <class... Parts>
void append_bytes(std::string& key, const Parts&... parts) {
  (key.append(reinterpret_cast<const char*>(&parts), sizeof(parts)), ...);
}

/// Equal exactly for terms that always have the same values, failures included.
std::string identity_of(const Term& term) {
  std::string key;
  append_bytes(key, term.op, term.kind, term.space, term.function, term.site, term.field, term.view,
               term.is_hash, term.operands.size());
  for (const TermId operand : term.operands) append_bytes(key, operand);
  for (const std::string& name : term.keys) {
    append_bytes(key, name.size());
    key += name;
  }
  if (term.op == Op::Constant) {
    append_bytes(key, term.literal.kind());
    key += literal_text(term.literal);
  }
  return key;
}

}  // namespace

TermId Graph::add(Term term) {
  const auto [entry, is_new] = known_.try_emplace(identity_of(term), TermId::at(size()));
  if (is_new) {
    term.origin = origin_;
    terms_.push_back(std::move(term));
  }
  return entry->second;
}

TermId Graph::constant(const Value& value, Kind kind, SpaceId space) {
  const TermId single = add({.op = Op::Constant, .kind = kind, .literal = value});
  if (space == Spaces::kScalar) return single;
  return add({.op = Op::Move,
              .kind = kind,
              .space = space,
              .operands = {single},
              .view = views.to_scalar(space)});
}

TermId Graph::call(Function function, Kind kind, std::vector<TermId> operands, const Span& site) {
  const SpaceId space = (*this)[operands.front()].space;
  return add({.op = Op::Call,
              .kind = kind,
              .space = space,
              .operands = std::move(operands),
              .function = function,
              .site = site});
}

const Value* Graph::constant_of(TermId id) const {
  const Term* term = &(*this)[id];
  if (term->op == Op::Move && views[term->view].shifts == 0) term = &(*this)[term->operands[0]];
  return term->op == Op::Constant ? &term->literal : nullptr;
}

}  // namespace kumiko::columnar
