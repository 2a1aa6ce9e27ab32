#pragma once

#include <span>

#include "core/columnar/graph.hpp"

/// Keeps tuples and hashes as one column for each member, for as long as their shape is known.
namespace kumiko::columnar {

/// A tuple or hash of terms in `space`. It is boxed if it is very large or deep.
TermId make_record(Graph& graph, SpaceId space, bool is_hash, std::span<const std::string> keys,
                   std::span<const TermId> members, const Span& site);

inline TermId presence_of(const Term& record) { return record.operands[0]; }
inline std::span<const TermId> members_of(const Term& record) {
  return std::span(record.operands).subspan(1);
}
/// False if the record may be null, or have failed, as a whole.
bool is_always_present(const Graph& graph, const Term& record);

TermId boxed_if_record(Graph& graph, TermId id);

/// The same values in cells of another kind; a number is promoted.
TermId converted(Graph& graph, TermId id, Kind kind, const Span& site);

/// `select` without promotion. Records of one shape are chosen member by member.
TermId selected(Graph& graph, TermId condition, TermId if_true, TermId if_false);

}  // namespace kumiko::columnar
