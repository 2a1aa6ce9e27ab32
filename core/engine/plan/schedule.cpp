#include "core/engine/plan/schedule.hpp"

#include <algorithm>
#include <limits>

#include "core/engine/plan/record.hpp"

namespace kumiko::engine {
namespace {

/// A grid that is still needed this many phases later is stored after all: a long chain of grids
/// and their sums would otherwise take quadratic time.
constexpr std::size_t kMostPhasesRecomputed = 32;

/// The phases of the pipelines that need a node as an operand.
struct Uses {
  std::size_t first = std::numeric_limits<std::size_t>::max();
  std::size_t last = 0;
};

void set_earliest_phases(const Graph& graph, Schedule& schedule) {
  for (const PlanNodeId id : schedule.ids()) {
    const PlanNode& node = graph[id];
    for (const PlanNodeId operand : node.operands) {
      const bool needs_column = node.op == Op::Move || graph[operand].op == Op::Reduce;
      const std::size_t wait = needs_column && !graph[operand].is_given() ? 1 : 0;
      schedule[id].phase = std::max(schedule[id].phase, schedule[operand].phase + wait);
    }
  }
}

/// Whether a node is so cheap to get again, or so large, that it is not worth storing.
bool is_repeated(const Graph& graph, const PlanNode& node, const Uses& uses) {
  if (node.op == Op::Move || node.op == Op::Ordinal) return true;
  return graph.domains[node.domain].is_grid && uses.last - uses.first <= kMostPhasesRecomputed;
}

}  // namespace

Schedule make_schedule(const Graph& graph, std::span<const PlanNodeId> results) {
  Schedule schedule(graph.size());
  set_earliest_phases(graph, schedule);
  const auto keep = [&](PlanNodeId id) {
    schedule[id].is_needed = schedule[id].is_result = schedule[id].is_stored = true;
  };
  for (const PlanNodeId result : results) keep(result);

  // Users come after their operands, so going backwards every user is settled first.
  IdVector<PlanNodeId, Uses> uses(graph.size());
  for (std::size_t i = graph.size(); i-- > 0;) {
    const PlanNodeId id = PlanNodeId::at(i);
    const PlanNode& node = graph[id];
    Timing& timing = schedule[id];
    if (!timing.is_needed) continue;
    if (node.op == Op::Record) {
      timing.is_stored = false;
      if (!is_always_present(graph, node)) keep(presence_of(node));
      for (const PlanNodeId member : members_of(node)) keep(member);
      continue;
    }
    if (node.op == Op::Reduce) timing.is_stored = true;
    if (!timing.is_stored) {
      // Waiting for its first user may save storing it.
      timing.phase = uses[id].first;
      timing.is_stored = uses[id].last > uses[id].first && !is_repeated(graph, node, uses[id]);
    }
    const std::size_t last = timing.is_stored ? timing.phase : uses[id].last;
    for (const PlanNodeId operand : node.operands) {
      schedule[operand].is_needed = true;
      if (node.op == Op::Move) schedule[operand].is_stored = true;
      uses[operand] = {std::min(uses[operand].first, timing.phase),
                       std::max(uses[operand].last, last)};
    }
  }
  return schedule;
}

}  // namespace kumiko::engine
