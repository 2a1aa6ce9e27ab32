#include "core/columnar/evaluator.hpp"

#include "core/columnar/limit_error.hpp"
#include "core/columnar/sweep_runner.hpp"
#include "core/columnar/workload.hpp"

namespace kumiko::columnar {

Evaluator::Evaluator(Store& store, const SimdLoops& simd)
    : store_(store), simd_(simd), error_(check_workload(store, simd)) {
  store.clear();
  for (const TermId id : store.plan.constants) {
    store.computed[id.index].cells.resize(1);
    store.put(id, 0, store.plan.graph[id].literal);
    store.computed[id.index].spread_single_value();
  }
}

Evaluator::~Evaluator() = default;

bool Evaluator::advance(Budget& budget) {
  if (error_) return true;
  try {
    return run_sweeps(budget);
  } catch (const LimitError& limit) {
    error_ = limit_passed(store_.plan, runner_->current_term(), limit.what());
    return true;
  }
}

double Evaluator::progress() const {
  double done = 0;
  double all = 1;
  for (std::size_t i = 0; i < store_.plan.sweeps.size(); ++i) {
    const Sweep& sweep = store_.plan.sweeps[i];
    const auto steps = static_cast<double>(sweep.steps.size());
    const double positions = store_.geometry.size(sweep.space);
    all += steps * positions;
    if (i < next_sweep_) done += steps * positions;
    if (i == next_sweep_ && runner_) done += steps * runner_->positions_begun();
  }
  return std::min(done / all, 1.0);
}

bool Evaluator::run_sweeps(Budget& budget) {
  for (; next_sweep_ < store_.plan.sweeps.size(); ++next_sweep_) {
    if (budget.exhausted()) return false;
    const Sweep& sweep = store_.plan.sweeps[next_sweep_];
    if (!runner_) runner_ = std::make_unique<SweepRunner>(store_, sweep, simd_);
    if (!runner_->advance(budget)) return false;
    runner_.reset();
    finish(sweep);
  }
  return true;
}

void Evaluator::finish(const Sweep& sweep) {
  for (const Step& step : sweep.steps) {
    if (step.fills_column() && store_.plan.graph[step.term].space == Spaces::kScalar)
      store_.computed[step.term.index].spread_single_value();
  }
  for (const TermId id : sweep.expired) store_.computed[id.index] = {};
}

}  // namespace kumiko::columnar
