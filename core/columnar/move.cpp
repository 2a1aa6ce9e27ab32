#include "core/columnar/move.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "core/columnar/record.hpp"
#include "core/kernels/apply.hpp"

namespace kumiko::columnar {
namespace {

// Past these, a long chain of shifts would take quadratic time, or a stencil exponential time, so
// a column is stored after all.
constexpr int kMostShiftsInView = 8;
constexpr std::size_t kMostTermsRewritten = 2000;

bool can_compose(const Graph& graph, ViewId view, const Term& move) {
  return graph.views[view].shifts + graph.views[move.view].shifts <= kMostShiftsInView;
}

TermId load(Graph& graph, ViewId view, TermId id) {
  if (const Term& term = graph[id]; term.op == Op::Move && can_compose(graph, view, term)) {
    view = graph.views.compose(view, term.view);
    id = term.operands[0];
  }
  if (graph.views[view].is_identity()) return id;
  return graph.add({.op = Op::Move,
                    .kind = graph[id].kind,
                    .space = graph.views[view].from,
                    .operands = {id},
                    .view = view});
}

/// The same arithmetic over moved operands, unless there is too much of it.
std::optional<TermId> rewrite(Graph& graph, ViewId view, TermId root) {
  std::map<TermId, TermId> rewritten;
  std::vector<TermId> pending{root};
  while (!pending.empty()) {
    const TermId id = pending.back();
    pending.pop_back();
    if (!rewritten.try_emplace(id).second) continue;
    const Term& term = graph[id];
    if (rewritten.size() > kMostTermsRewritten) return std::nullopt;
    if (term.op == Op::Move && !can_compose(graph, view, term)) return std::nullopt;
    if (term.is_elementwise())
      pending.insert(pending.end(), term.operands.begin(), term.operands.end());
  }
  // In the order of their ids, operands come first.
  for (auto& [id, replacement] : rewritten) {
    if (!graph[id].is_elementwise()) {
      replacement = load(graph, view, id);
      continue;
    }
    Term term = graph[id];
    term.space = graph.views[view].from;
    for (TermId& operand : term.operands) operand = rewritten.at(operand);
    replacement = graph.add(std::move(term));
  }
  return rewritten.at(root);
}

/// Where a shift has nothing to read, its rewritten arithmetic ran on zeros; this puts that right.
TermId with_edges(Graph& graph, ViewId view, TermId inner) {
  const View shifting = graph.views[view];
  const auto step = std::ranges::find_if(shifting.steps, &ViewStep::is_shift);
  if (step == shifting.steps.end()) return inner;
  const Kind kind = graph[inner].kind;
  const TermId inside =
      load(graph, view, graph.constant(Value::boolean(true), Kind::Boolean, shifting.to));
  const Value fill = step->shift.fills_with_null ? Value() : zero_of(type_of(kind));
  return graph.call(Function::Select, kind,
                    {inside, inner, graph.constant(fill, kind, shifting.from)});
}

}  // namespace

TermId moved(Graph& graph, ViewId view, TermId id) {
  if (graph.views[view].is_identity()) return id;
  if (graph.is_crowded()) return load(graph, view, boxed_if_record(graph, id));
  if (graph[id].op == Op::Record) {
    Term record = graph[id];
    record.space = graph.views[view].from;
    for (TermId& operand : record.operands) operand = moved(graph, view, operand);
    return graph.add(std::move(record));
  }
  if (graph[id].is_elementwise() && graph.spaces[graph[id].space].is_grid) {
    if (const auto rewritten = rewrite(graph, view, id)) return with_edges(graph, view, *rewritten);
  }
  return load(graph, view, id);
}

}  // namespace kumiko::columnar
