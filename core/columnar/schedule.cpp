#include "core/columnar/schedule.hpp"

#include <algorithm>
#include <limits>

#include "core/columnar/record.hpp"

namespace kumiko::columnar {
namespace {

/// A grid that is still needed this many phases later is stored after all: a long chain of grids
/// and their sums would otherwise take quadratic time.
constexpr std::size_t kMostPhasesRecomputed = 32;

/// The phases of the sweeps that need a term as an operand.
struct Uses {
  std::size_t first = std::numeric_limits<std::size_t>::max();
  std::size_t last = 0;
};

void set_earliest_phases(const Graph& graph, Schedule& schedule) {
  for (const TermId id : schedule.ids()) {
    const Term& term = graph[id];
    for (const TermId operand : term.operands) {
      const bool needs_column = term.op == Op::Move || graph[operand].op == Op::Reduce;
      const std::size_t wait = needs_column && !graph[operand].is_given() ? 1 : 0;
      schedule[id].phase = std::max(schedule[id].phase, schedule[operand].phase + wait);
    }
  }
}

/// Whether a term is so cheap to get again, or so large, that it is not worth storing.
bool is_repeated(const Graph& graph, const Term& term, const Uses& uses) {
  if (term.op == Op::Move || term.op == Op::Ordinal) return true;
  return graph.spaces[term.space].is_grid && uses.last - uses.first <= kMostPhasesRecomputed;
}

}  // namespace

Schedule make_schedule(const Graph& graph, std::span<const TermId> results) {
  Schedule schedule(graph.size());
  set_earliest_phases(graph, schedule);
  const auto keep = [&](TermId id) {
    schedule[id].is_needed = schedule[id].is_result = schedule[id].is_stored = true;
  };
  for (const TermId result : results) keep(result);

  // Users come after their operands, so going backwards every user is settled first.
  IdVector<TermId, Uses> uses(graph.size());
  for (std::size_t i = graph.size(); i-- > 0;) {
    const TermId id = TermId::at(i);
    const Term& term = graph[id];
    Timing& timing = schedule[id];
    if (!timing.is_needed) continue;
    if (term.op == Op::Record) {
      timing.is_stored = false;
      if (!is_always_present(graph, term)) keep(presence_of(term));
      for (const TermId member : members_of(term)) keep(member);
      continue;
    }
    if (term.op == Op::Reduce) timing.is_stored = true;
    if (!timing.is_stored) {
      // Waiting for its first user may save storing it.
      timing.phase = uses[id].first;
      timing.is_stored = uses[id].last > uses[id].first && !is_repeated(graph, term, uses[id]);
    }
    const std::size_t last = timing.is_stored ? timing.phase : uses[id].last;
    for (const TermId operand : term.operands) {
      schedule[operand].is_needed = true;
      if (term.op == Op::Move) schedule[operand].is_stored = true;
      uses[operand] = {std::min(uses[operand].first, timing.phase),
                       std::max(uses[operand].last, last)};
    }
  }
  return schedule;
}

}  // namespace kumiko::columnar
