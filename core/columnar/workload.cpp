#include "core/columnar/workload.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/columnar/loop_choice.hpp"
#include "core/kernels/run_error.hpp"

namespace kumiko::columnar {
namespace {

constexpr double kRowCost = 16;

double work_of(Store& store, const Sweep& sweep, const SimdLoops& simd) {
  const Graph& graph = store.plan.graph;
  double per_lane = 0;
  double per_row = kRowCost;
  for (const Step& step : sweep.steps) {
    const bool is_load = step.action == Step::Action::Load;
    per_lane += is_load ? kSimdCost : choose_method(graph, graph[step.term], simd).cost;
    if (is_load ? graph[step.term].op == Op::Move && graph.views[step.view].to != Spaces::kScalar
                : step.action == Step::Action::Reduce)
      per_row += kRowCost;
  }
  return per_lane * store.geometry.size(sweep.space) + per_row * store.geometry.arrays(sweep.space);
}

Diagnostic too_much(Store& store, const Sweep& sweep, TermId term, std::string_view consequence) {
  Diagnostic error = limit_passed(
      store.plan, term,
      fmt::format("running over {:.0f} positions would {}",
                  std::max(store.geometry.size(sweep.space), store.geometry.arrays(sweep.space)),
                  consequence));
  if (store.plan.graph.spaces[sweep.space].is_grid)
    error.help("each `cross` or `outer` multiplies the positions by the length of an array");
  return error;
}

std::optional<Diagnostic> check_results(Store& store) {
  double bytes = 0;
  for (std::size_t i = 0; i < store.plan.results.size(); ++i) {
    // A value takes a character and a comma at least, and an array two brackets.
    const SpaceId space = store.plan.graph[store.plan.results[i]].space;
    bytes += 2 * (store.geometry.size(space) + store.geometry.arrays(space));
    if (bytes > static_cast<double>(limits::kResultBytes))
      return result_too_large(store.plan.requests[i].name, store.plan.requests[i].span);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Diagnostic> check_workload(Store& store, const SimdLoops& simd) {
  if (auto error = check_results(store)) return error;
  const auto size_of = [&](TermId id) { return store.geometry.size(store.plan.graph[id].space); };
  double work = 0;
  double stored = 0;
  for (const Sweep& sweep : store.plan.sweeps) {
    work += work_of(store, sweep, simd);
    if (work > limits::kWork) {
      return too_much(
          store, sweep, sweep.steps.back().term,
          fmt::format("pass the limit of {:.0f} billion operations", limits::kWork / 1e9));
    }
    for (const Step& step : sweep.steps) {
      if (step.fills_column()) stored += size_of(step.term);
      if (stored <= static_cast<double>(limits::kStoredValues)) continue;
      return too_much(store, sweep, step.term,
                      fmt::format("pass the limit of {} values in memory", limits::kStoredValues));
    }
    for (const TermId id : sweep.expired) stored -= size_of(id);
  }
  return std::nullopt;
}

Diagnostic limit_passed(const Plan& plan, TermId term, std::string_view what) {
  const Span& span = plan.graph[term].origin;
  return {.code = "limit",
          .message = fmt::format("in `{}`: {}", plan.schema.declaration_spans.name_at(span), what),
          .span = span};
}

}  // namespace kumiko::columnar
