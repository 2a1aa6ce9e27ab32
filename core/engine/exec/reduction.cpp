#include "core/engine/exec/reduction.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/kernels/function_groups.hpp"

namespace kumiko::engine {
namespace {

/// The processor overlaps shorter sums by itself.
constexpr std::size_t kShortestPostponed = 32;

inline void add_floats(const Run& run, const Cell* values, Cell& state,
                       std::vector<FloatSum>& postponed) {
  double sum = run.opens_row ? 0.0 : std::bit_cast<double>(state);
  if (run.count >= kShortestPostponed) {
    postponed.push_back({values, run.count, &state});
  } else {
    sum = add_few(sum, values, run.count);
  }
  state = std::bit_cast<Cell>(sum);
}

}  // namespace

Reduction::Reduction(Store& store, PlanNodeId id, RowLoop loop)
    : store_(&store),
      id_(id),
      node_(&store.plan.graph[id]),
      result_(&store.computed[id.index]),
      loop_(loop),
      is_float_sum_(is_float_sum(store.plan.graph, *node_)) {}

inline bool Reduction::add_by_loop(const Run& run, const Cell* values,
                                   std::vector<FloatSum>& postponed) {
  Cell& state = result_->cells[run.row];
  if (is_float_sum_) {
    add_floats(run, values, state, postponed);
    return true;
  }
  if (loop_ == nullptr) return false;
  if (run.opens_row) {
    if (is_extreme(node_->function) && run.count == 0) return false;
    state = node_->function == Function::All ? kTrue : 0;
    if (is_extreme(node_->function)) state = values[0];
  }
  return loop_(values, run.count, state);
}

void Reduction::add_along_rows(const Chunk& chunk, const Lanes& values,
                               std::vector<FloatSum>& postponed) {
  std::size_t lane = 0;
  if (is_float_sum_ && values.tags == nullptr && !accumulator_) {
    Cell* sums = result_->cells.data();
    const Cell* next = values.cells;
    for (const Run& run : chunk.runs)
      add_floats(run, std::exchange(next, next + run.count), sums[run.row], postponed);
    return;
  }
  for (const Run& run : chunk.runs) {
    const bool is_plain =
        values.tags == nullptr ||
        std::all_of(values.tags + lane, values.tags + lane + run.count, std::logical_not());
    if (accumulator_ || !is_plain || !add_by_loop(run, values.cells + lane, postponed))
      add_by_kernel(run, values, lane);
    lane += run.count;
  }
}

void Reduction::add_by_kernel(const Run& run, const Lanes& values, std::size_t first_lane) {
  if (!accumulator_) {
    accumulator_ = start();
    if (!run.opens_row) accumulator_->add(value_in(result_->cells[run.row], node_->kind));
  }
  const Kind kind = store_->plan.graph[node_->operands[0]].kind;
  for (std::size_t lane = first_lane; lane < first_lane + run.count; ++lane) {
    const Tag tag = values.tag(lane);
    const Value value = store_->value(values.cell(lane), tag, kind);
    store_->add_work(work_for_size(value));
    accumulator_->add(value);
    if (is_fault(tag)) break;  // The first fault is the result.
  }
  if (!run.closes_row) return;
  store_->put(id_, run.row, accumulator_->result());
  accumulator_.reset();
}

void Reduction::add_across_rows(const Chunk& chunk, const Lanes& values, const SimdLoops& simd) {
  simd.add_to_sums(values, chunk.count, &result_->cells[chunk.first]);
  for (std::size_t lane = 0; values.tags != nullptr && lane < chunk.count; ++lane) {
    const std::size_t row = chunk.first + lane;
    if (values.tag(lane) == 0 || result_->tag(row) != 0) continue;
    Accumulator failing = start();
    failing.add(store_->tags.value(values.tag(lane)));
    store_->put(id_, row, failing.result());
  }
}

}  // namespace kumiko::engine
