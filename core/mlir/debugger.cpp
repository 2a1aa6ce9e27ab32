#include "core/mlir/debugger.hpp"

#include <algorithm>

#include "core/mlir/interp/arguments.hpp"
#include "core/mlir/interp/interpreter.hpp"
#include "core/mlir/text/value_names.hpp"

namespace kumiko::mlir {

Debugger::Debugger(std::shared_ptr<const Workbench> workbench, Step step, SourceFile arguments,
                   std::string function)
    : workbench_(std::move(workbench)),
      step_(step),
      arguments_(std::move(arguments)),
      function_(std::move(function)),
      names_(std::make_unique<ValueNames>(*workbench_->stage(step).module)) {
  restart();
}

Debugger::~Debugger() = default;

void Debugger::restart() {
  run_ = std::make_unique<Run>(*workbench_, step_, arguments_, function_);
  run_->advance(Budget(0));
  executed_ = 0;
}

void Debugger::go_to(std::uint64_t executed) {
  if (executed < executed_) restart();
  has_arrived_ = [this, executed](const Interpreter&) { return executed_ >= executed; };
}

void Debugger::leave(bool whole_loop) {
  const std::vector<LoopPosition> from = position();
  if (from.empty()) return go_to(executed_ + 1);
  has_arrived_ = [from, whole_loop](const Interpreter& state) {
    const std::vector<Interpreter::Position> now = state.position();
    return now.size() < from.size() ||
           (!whole_loop && now[from.size() - 1].iteration != from.back().iteration);
  };
}

void Debugger::run_to(const Span& source) {
  has_arrived_ = [this, source, start = executed_](const Interpreter& state) {
    return executed_ > start && state.next_op()->span == source;
  };
}

void Debugger::watch(const Span& source, std::size_t most) {
  restart();
  readings_.clear();
  // An op with a region has its results only when the run is back at the depth where it began.
  std::vector<std::pair<const Op*, std::size_t>> running;
  has_arrived_ = [this, source, most, running](const Interpreter& state) mutable {
    for (; !running.empty() && running.back().second >= state.depth(); running.pop_back())
      for (const ValueId result : running.back().first->results)
        readings_.push_back({position(), named(result)});
    if (state.next_op()->span == source) running.emplace_back(state.next_op(), state.depth());
    return readings_.size() > most;
  };
}

bool Debugger::advance(Budget budget) {
  constexpr std::int64_t kCostOfStep = 60;
  while (has_arrived_ && run_->interpreter() != nullptr) {
    if (budget.exhausted()) return false;
    if (has_arrived_(*run_->interpreter())) break;
    const std::uint64_t work_before = run_->ops_executed();
    run_->advance(Budget(1));
    ++executed_;
    budget.spend(kCostOfStep * static_cast<std::int64_t>(run_->ops_executed() - work_before));
  }
  has_arrived_ = nullptr;
  return true;
}

std::optional<std::uint32_t> Debugger::next() const {
  if (run_->interpreter() == nullptr) return std::nullopt;
  return run_->interpreter()->next_op()->id;
}

std::vector<LoopPosition> Debugger::position() const {
  std::vector<LoopPosition> loops;
  if (run_->interpreter() == nullptr) return loops;
  for (const auto& [op, iteration, iterations] : run_->interpreter()->position())
    loops.push_back({op->id, op->info->name, iteration, iterations});
  return loops;
}

std::vector<NamedValue> Debugger::values_in_scope(std::size_t most) const {
  std::vector<NamedValue> values;
  const Interpreter* state = run_->interpreter();
  if (state == nullptr) return values;
  const Values in_scope = state->values_in_scope();
  for (auto value = in_scope.rbegin(); value != in_scope.rend() && values.size() < most; ++value)
    values.emplace_back(named(*value)).is_operand =
        std::ranges::count(state->next_op()->operands, *value, &Use::value) > 0;
  return values;
}

NamedValue Debugger::named(std::uint32_t value) const {
  constexpr std::int64_t kMostElements = 1000;
  const RuntimeValue& held = run_->interpreter()->value_of(value);
  NamedValue found{(*names_)[value]};
  if (held.text != nullptr) {
    found.text = "<a pointer>";
  } else if (held.view && element_count(held.view->sizes) > kMostElements) {
    found.text = "<" + std::to_string(element_count(held.view->sizes)) + " elements>";
  } else {
    try {
      found.text = value_json(held, workbench_->stage(step_).module->type(value).element,
                              *run_->interpreter()->next_op(), found.name);
    } catch (const Failure&) {
      found.text = held.view ? "<not all of it can be read yet>" : "<no value>";
    }
  }
  return found;
}

}  // namespace kumiko::mlir
