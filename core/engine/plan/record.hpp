#pragma once

#include <span>

#include "core/engine/plan/graph.hpp"

/// Keeps tuples and hashes as one column for each member, for as long as their shape is known.
namespace kumiko::engine {

/// A tuple or hash of nodes in `domain`. It is boxed if it is very large or deep.
PlanNodeId make_record(Graph& graph, DomainId domain, bool is_hash,
                       std::span<const std::string> keys, std::span<const PlanNodeId> members,
                       const Span& site);

inline PlanNodeId presence_of(const PlanNode& record) { return record.operands[0]; }
inline std::span<const PlanNodeId> members_of(const PlanNode& record) {
  return std::span(record.operands).subspan(1);
}
/// False if the record may be null, or have failed, as a whole.
bool is_always_present(const Graph& graph, const PlanNode& record);

PlanNodeId boxed_if_record(Graph& graph, PlanNodeId id);

/// The same values in cells of another kind; a number is promoted.
PlanNodeId converted(Graph& graph, PlanNodeId id, Kind kind, const Span& site);

/// `select` without promotion. Records of one shape are chosen member by member.
PlanNodeId selected(Graph& graph, PlanNodeId condition, PlanNodeId if_true, PlanNodeId if_false);

}  // namespace kumiko::engine
