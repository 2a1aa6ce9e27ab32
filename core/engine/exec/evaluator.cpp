#include "core/engine/exec/evaluator.hpp"

#include "core/engine/exec/pipeline_runner.hpp"
#include "core/engine/exec/workload.hpp"
#include "core/engine/storage/limit_error.hpp"

namespace kumiko::engine {

Evaluator::Evaluator(Store& store, const SimdLoops& simd)
    : store_(store), simd_(simd), error_(check_workload(store, simd)) {
  store.clear();
  for (const PlanNodeId id : store.plan.constants) {
    store.computed[id.index].cells.resize(1);
    store.put(id, 0, store.plan.graph[id].literal);
    store.computed[id.index].spread_single_value();
  }
}

Evaluator::~Evaluator() = default;

bool Evaluator::advance(Budget& budget) {
  if (error_) return true;
  try {
    return run_pipelines(budget);
  } catch (const LimitError& limit) {
    error_ = limit_passed(store_.plan, runner_->current_node(), limit.what());
    return true;
  }
}

double Evaluator::progress() const {
  double done = 0;
  double all = 1;
  for (std::size_t i = 0; i < store_.plan.pipelines.size(); ++i) {
    const Pipeline& pipeline = store_.plan.pipelines[i];
    const auto steps = static_cast<double>(pipeline.steps.size());
    const double positions = store_.extents.size(pipeline.domain);
    all += steps * positions;
    if (i < next_pipeline_) done += steps * positions;
    if (i == next_pipeline_ && runner_) done += steps * runner_->positions_begun();
  }
  return std::min(done / all, 1.0);
}

bool Evaluator::run_pipelines(Budget& budget) {
  for (; next_pipeline_ < store_.plan.pipelines.size(); ++next_pipeline_) {
    if (budget.exhausted()) return false;
    const Pipeline& pipeline = store_.plan.pipelines[next_pipeline_];
    if (!runner_) runner_ = std::make_unique<PipelineRunner>(store_, pipeline, simd_);
    if (!runner_->advance(budget)) return false;
    runner_.reset();
    finish(pipeline);
  }
  return true;
}

void Evaluator::finish(const Pipeline& pipeline) {
  for (const Step& step : pipeline.steps) {
    if (step.fills_column() && store_.plan.graph[step.node].domain == IterationDomains::kScalar)
      store_.computed[step.node.index].spread_single_value();
  }
  for (const PlanNodeId id : pipeline.expired) store_.computed[id.index] = {};
}

}  // namespace kumiko::engine
