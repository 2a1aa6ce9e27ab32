#include "core/engine/exec/workload.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/engine/plan/loop_choice.hpp"
#include "core/kernels/run_error.hpp"

namespace kumiko::engine {
namespace {

constexpr double kRowCost = 16;

double work_of(Store& store, const Pipeline& pipeline, const SimdLoops& simd) {
  const Graph& graph = store.plan.graph;
  double per_lane = 0;
  double per_row = kRowCost;
  for (const Step& step : pipeline.steps) {
    const bool is_load = step.action == Step::Action::Load;
    per_lane += is_load ? kSimdCost : choose_method(graph, graph[step.node], simd).cost;
    if (is_load ? graph[step.node].op == Op::Move &&
                      graph.index_maps[step.index_map].to != IterationDomains::kScalar
                : step.action == Step::Action::Reduce)
      per_row += kRowCost;
  }
  return per_lane * store.extents.size(pipeline.domain) +
         per_row * store.extents.arrays(pipeline.domain);
}

Diagnostic too_much(Store& store, const Pipeline& pipeline, PlanNodeId node,
                    std::string_view consequence) {
  Diagnostic error = limit_passed(store.plan, node,
                                  fmt::format("running over {:.0f} positions would {}",
                                              std::max(store.extents.size(pipeline.domain),
                                                       store.extents.arrays(pipeline.domain)),
                                              consequence));
  if (store.plan.graph.domains[pipeline.domain].is_grid)
    error.help("each `cross` or `outer` multiplies the positions by the length of an array");
  return error;
}

std::optional<Diagnostic> check_results(Store& store) {
  double bytes = 0;
  for (std::size_t i = 0; i < store.plan.results.size(); ++i) {
    // A value takes a character and a comma at least, and an array two brackets.
    const DomainId domain = store.plan.graph[store.plan.results[i]].domain;
    bytes += 2 * (store.extents.size(domain) + store.extents.arrays(domain));
    if (bytes > static_cast<double>(limits::kResultBytes))
      return result_too_large(store.plan.requests[i].name, store.plan.requests[i].span);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Diagnostic> check_workload(Store& store, const SimdLoops& simd) {
  if (auto error = check_results(store)) return error;
  const auto size_of = [&](PlanNodeId id) {
    return store.extents.size(store.plan.graph[id].domain);
  };
  double work = 0;
  double stored = 0;
  for (const Pipeline& pipeline : store.plan.pipelines) {
    work += work_of(store, pipeline, simd);
    if (work > limits::kWork) {
      return too_much(
          store, pipeline, pipeline.steps.back().node,
          fmt::format("pass the limit of {:.0f} billion operations", limits::kWork / 1e9));
    }
    for (const Step& step : pipeline.steps) {
      if (step.fills_column()) stored += size_of(step.node);
      if (stored <= static_cast<double>(limits::kStoredValues)) continue;
      return too_much(store, pipeline, step.node,
                      fmt::format("pass the limit of {} values in memory", limits::kStoredValues));
    }
    for (const PlanNodeId id : pipeline.expired) stored -= size_of(id);
  }
  return std::nullopt;
}

Diagnostic limit_passed(const Plan& plan, PlanNodeId node, std::string_view what) {
  const Span& span = plan.graph[node].origin;
  return {.code = "limit",
          .message = fmt::format("in `{}`: {}", plan.schema.declaration_spans.name_at(span), what),
          .span = span};
}

}  // namespace kumiko::engine
