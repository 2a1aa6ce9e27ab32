#include "core/engine/exec/pipeline_runner.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/engine/exec/pieces.hpp"

namespace kumiko::engine {
namespace {

/// 8 KiB for each buffer, so that those in use stay in the nearest caches.
constexpr std::size_t kChunkLanes = 1024;
/// A pipeline with very many buffers takes smaller chunks, to stay within this many cells.
constexpr std::size_t kBufferCells = std::size_t{1} << 20;
constexpr double kFewestRowsSideBySide = 16;
constexpr std::size_t kMostPrefetched = 32;
constexpr std::int64_t kStepCost = 32;

Order choose_order(Store& store, const Pipeline& pipeline) {
  const Graph& graph = store.plan.graph;
  const IterationDomain& domain = graph.domains[pipeline.domain];
  // Rows can go side by side only if they run over one and the same array.
  if (!domain.is_grid || domain.levels.back().parent == domain.last() - 1) return Order::AlongRows;
  for (const Step& step : pipeline.steps) {
    if (step.action == Step::Action::Load && graph.domains[graph[step.source].domain].is_grid)
      return Order::AlongRows;
    if (step.fills_column() && !is_float_sum(graph, graph[step.node])) return Order::AlongRows;
  }
  const double groups = store.extents.size(graph.domains[domain.outer].outer);
  return store.extents.size(domain.outer) >= kFewestRowsSideBySide * groups ? Order::AcrossRows
                                                                            : Order::AlongRows;
}

std::span<const FusedKernel> choose_kernels(Store& store, const Pipeline& pipeline, Order order,
                                            const SimdLoops& simd) {
  if (simd.assembler == nullptr || store.extents.size(pipeline.domain) < simd.fewest_assembled)
    return {};
  const auto [entry, is_new] = store.kernels.try_emplace(&pipeline);
  if (is_new) entry->second = fuse_kernels(store.plan.graph, store.extents, pipeline, order, simd);
  return entry->second;
}

std::size_t choose_lanes(Store& store, const Pipeline& pipeline, std::size_t buffers) {
  const double needed = store.extents.size(pipeline.domain) + store.extents.arrays(pipeline.domain);
  const auto lanes = static_cast<std::size_t>(std::min(needed, double{kChunkLanes}));
  return (std::min(lanes - 1, kBufferCells / buffers) / kBlock + 1) * kBlock;
}

}  // namespace

PipelineRunner::PipelineRunner(Store& store, const Pipeline& pipeline, const SimdLoops& simd)
    : store_(store),
      pipeline_(pipeline),
      simd_(simd),
      order_(choose_order(store, pipeline)),
      kernels_(choose_kernels(store, pipeline, order_, simd)),
      buffer_count_(kernels_.empty() ? pipeline.buffers : pipeline.steps.size()),
      lanes_(choose_lanes(store, pipeline, buffer_count_)),
      chunker_(store.extents, pipeline.domain, order_, lanes_),
      chunk_(chunker_.chunk()),
      elementwise_(store, simd),
      results_(pipeline.steps.size()) {
  buffers_.resize(2 * buffer_count_ * (lanes_ + kBlock));
  tasks_.resize(pipeline.steps.size());
  for (std::size_t i = 0; i < tasks_.size(); ++i) {
    tasks_[i].result = &results_[i];
    prepare(pipeline.steps[i], tasks_[i]);
  }
  if (!kernels_.empty()) prepare_kernels();
  next_task_ = to_run_.size();
  // A fused kernel's one long loop keeps the memory busy by itself.
  if (streams_.size() > kMostPrefetched || order_ != Order::AlongRows || !kernels_.empty())
    streams_.clear();
}

void PipelineRunner::prepare(const Step& step, Task& task) {
  const Graph& graph = store_.plan.graph;
  const auto buffer = [&](std::size_t index) { return &buffers_[index * (lanes_ + kBlock)]; };
  task.step = &step;
  task.node = &graph[step.node];
  const std::size_t own = kernels_.empty() ? step.buffer : &step - pipeline_.steps.data();
  task.buffer = {buffer(own), buffer(buffer_count_ + own)};
  task.reduction = reductions_.size();
  if (step.action == Step::Action::Load) {
    task.source = &store_.column(step.source);
    task.index_map = &graph.index_maps[step.index_map];
    task.broadcast_level = broadcast_level(store_.extents, *task.index_map);
    if (task.index_map->reads_one_value() && !step.is_stored) {
      *task.result = load(task, task.buffer);  // It serves every chunk.
      return;
    }
  } else {
    task.method = choose_method(graph, *task.node, simd_);
  }
  if (task.method.loop != nullptr && task.method.cost == kSimdCost) {
    const std::vector<std::uint32_t>& from = step.operands;
    task.batch = {&results_[from.front()], &results_[from[from.size() / 2]],
                  &results_[from.back()]};
  }
  if (step.action == Step::Action::Reduce)
    reductions_.emplace_back(store_, step.node, task.method.row_loop);
  if (step.fills_column()) {
    const auto size = static_cast<std::size_t>(store_.extents.size(task.node->domain));
    Column& column = store_.computed[step.node.index];
    order_ == Order::AcrossRows ? column.cells.extend(size) : column.cells.resize(size);
    if (step.is_stored) task.stored = &column;
  }
  if (task.stored != nullptr) streams_.push_back(&task.stored->cells);
  if (task.source != nullptr && task.index_map->is_identity())
    streams_.push_back(&task.source->cells);
  if (step.fused_operand) prepare_fusion(task);
  if (!step.is_deferred) to_run_.push_back(&task);
}

void PipelineRunner::prepare_fusion(Task& task) {
  const std::size_t place = task.step->fused_operand.value_or(0);
  std::vector<std::uint32_t> others = task.step->operands;
  task.deferred = &tasks_[others[place]];
  if (task.step->action == Step::Action::Reduce && order_ != Order::AcrossRows) return;
  task.fused_loop = find_fused_loop(store_.plan.graph, *task.node, place, simd_);
  task.fused_batch = {task.deferred->batch.a, task.deferred->batch.b, task.deferred->batch.b};
  others.erase(others.begin() + static_cast<std::ptrdiff_t>(place));
  if (others.empty()) return;
  task.fused_batch.c = &results_[others.front()];
  task.fused_batch.d = &results_[others.back()];
}

void PipelineRunner::prepare_kernels() {
  const auto loads_first = [](const Task* task) {
    return std::pair(task->source == nullptr, task);
  };
  std::ranges::sort(to_run_, {}, loads_first);
  for (const Task& task : tasks_) places_.push_back(reinterpret_cast<Cell>(task.buffer.cells));
  for (const FusedKernel& kernel : kernels_) {
    const auto is_run = [&](const FusedKernel::Operation& operation) {
      return !pipeline_.steps[operation.step].is_deferred;
    };
    tasks_[std::ranges::find_if(kernel.operations, is_run)->step].kernel = &kernel;
  }
}

bool PipelineRunner::advance(Budget& budget) {
  while (!budget.exhausted()) {
    if (next_task_ == to_run_.size()) {
      add_side_by_side(postponed_sums_);
      postponed_sums_.clear();
      elementwise_.end_chunk();
      if (!chunker_.next()) return true;
      positions_begun_ += static_cast<double>(chunk_.count);
      next_task_ = 0;
    }
    Task& task = *to_run_[next_task_];
    const auto lanes = static_cast<std::int64_t>(chunk_.count + chunk_.runs.size());
    if (task.kernel != nullptr && run_kernel(*task.kernel)) {
      budget.spend(kStepCost + lanes * kSimdCost * std::ssize(task.kernel->operations));
      next_task_ += task.kernel->loops_replaced;
      continue;
    }
    const std::int64_t work_before = store_.extra_work;
    if (!streams_.empty()) prefetch();
    if (task.deferred == nullptr) {
      run(task);
    } else if (!run_fused(task)) {
      run(*task.deferred);
      run(task);
    }
    budget.spend(kStepCost + lanes * task.method.cost + store_.extra_work - work_before);
    ++next_task_;
  }
  return false;
}

/// A column is touched in one burst for each chunk, and memory would idle in between. So each step
/// asks for its share of the next chunk.
inline void PipelineRunner::prefetch() const {
  constexpr std::size_t kCellsInLine = 8;
  const std::size_t share = (lanes_ / to_run_.size() / kCellsInLine + 1) * kCellsInLine;
  const std::size_t from = chunk_.first + chunk_.count + next_task_ * share;
  for (const Cells* cells : streams_) {
    const std::size_t to = std::min(from + share, cells->size());
    for (std::size_t at = from; at < to; at += kCellsInLine)
      __builtin_prefetch(&(*cells)[at], 0, 2);
  }
}

inline void PipelineRunner::run(Task& task) {
  if (task.step->action == Step::Action::Reduce) return reduce(task);
  if (chunk_.count == 0) return;
  Target target = task.buffer;
  if (task.stored != nullptr) target.cells = &task.stored->cells[chunk_.first];
  if (task.source != nullptr) {
    *task.result = load(task, target);
  } else if (task.batch.a != nullptr &&
             run_simd_alone(task.method.loop, task.batch, target.cells)) {
    *task.result = {target.cells};
  } else {
    compute(task, target);
  }
  if (task.stored == nullptr) return;
  if (task.result->step == 0) *task.result = spread_out(*task.result, target);
  store(task);
}

inline bool PipelineRunner::run_fused(Task& task) {
  if (task.fused_loop == nullptr || chunk_.count == 0) return false;
  if (task.step->action != Step::Action::Reduce) {
    Cell* out = task.stored != nullptr ? &task.stored->cells[chunk_.first] : task.buffer.cells;
    *task.result = {out};
    if (!run_simd_alone(task.fused_loop, task.fused_batch, out)) return false;
    if (task.stored != nullptr) store(task);
    return true;
  }
  // The loop may run over, into the sums of the next rows.
  Cell* sums = &store_.computed[task.step->node.index].cells[chunk_.first];
  std::array<Cell, kBlock> next_sums{};
  std::copy_n(sums + chunk_.count, kBlock, next_sums.begin());
  *task.result = {sums};
  task.fused_batch.c = task.result;
  const bool is_done = run_simd_alone(task.fused_loop, task.fused_batch, sums);
  std::ranges::copy(next_sums, sums + chunk_.count);
  return is_done;
}

bool PipelineRunner::run_kernel(const FusedKernel& kernel) {
  if (chunk_.count == 0) return false;
  for (const FusedKernel::Input& input : kernel.inputs) {
    Lanes& lanes = results_[input.step];
    if (lanes.tags != nullptr) return false;
    if (!input.is_single) lanes = spread_out(lanes, tasks_[input.step].buffer);
    places_[input.step] = input.is_single ? lanes.cells[0] : reinterpret_cast<Cell>(lanes.cells);
  }
  for (const FusedKernel::Operation& operation : kernel.operations) {
    if (!operation.is_kept) continue;
    const Step& step = pipeline_.steps[operation.step];
    Cell* out = step.fills_column() ? &store_.computed[step.node.index].cells[chunk_.first]
                                    : tasks_[operation.step].buffer.cells;
    results_[operation.step] = {out};
    places_[operation.step] = reinterpret_cast<Cell>(out);
  }
  if (!kernel.loop->run(places_.data(), chunk_.count)) return false;
  for (const FusedKernel::Operation& operation : kernel.operations)
    if (const Task& task = tasks_[operation.step]; task.stored != nullptr) store(task);
  return true;
}

/// This is the usual case, with no tag and no failed guard, so it takes as few instructions as it
/// can.
inline bool PipelineRunner::run_simd_alone(Loop loop, Batch& batch, Cell* out) const {
  if ((batch.a->step | batch.b->step | batch.c->step | batch.d->step) == 0) return false;
  if (batch.a->tags != nullptr || batch.b->tags != nullptr || batch.c->tags != nullptr ||
      batch.d->tags != nullptr)
    return false;
  batch.out = out;
  batch.count = chunk_.count;
  return loop(batch);
}

void PipelineRunner::compute(const Task& task, const Target& target) {
  if (task.node->op == Op::Ordinal) {
    std::iota(target.cells, target.cells + chunk_.count, Cell{chunk_.first});
    *task.result = {target.cells};
    return;
  }
  operands_.clear();
  for (const std::uint32_t operand : task.step->operands) operands_.push_back(results_[operand]);
  *task.result = elementwise_.compute(*task.node, task.method, operands_, chunk_.count, target);
}

void PipelineRunner::reduce(const Task& task) {
  constexpr Lanes kNoLanes;
  Reduction& reduction = reductions_[task.reduction];
  const Lanes& values = chunk_.count > 0 ? results_[task.step->operands[0]] : kNoLanes;
  if (order_ == Order::AcrossRows) return reduction.add_across_rows(chunk_, values, simd_);
  reduction.add_along_rows(chunk_, spread_out(values, task.buffer), postponed_sums_);
}

inline Lanes PipelineRunner::load(const Task& task, const Target& target) {
  const Column& source = *task.source;
  if (task.index_map->reads_one_value()) {
    Lanes single = source.lanes_from(0);
    single.step = 0;
    return single;
  }
  if (task.index_map->is_identity()) return source.lanes_from(chunk_.first);

  if (task.broadcast_level != kNoLevel && chunk_.runs.size() == 1 && !source.tags.is_allocated()) {
    // A short cut for long rows, and for the many small chunks of a grid.
    const auto place = static_cast<std::size_t>(chunk_.at(0)[task.broadcast_level]);
    if (task.broadcast_level == chunk_.moving) return source.lanes_from(place);
    std::fill_n(target.cells, kBlock, Cell{source.cells[place]});
    return {.cells = target.cells, .step = 0};
  }
  find_pieces(store_.extents, *task.index_map, chunk_, pieces_);
  if (pieces_.size() > 1) return load_pieces(source, target);
  Piece& only = pieces_[0];
  if (only.source == Piece::Source::Slice) return source.lanes_from(only.place);
  only.count = kBlock;
  Lanes same = load_pieces(source, target);
  same.step = 0;
  return same;
}

Lanes PipelineRunner::load_pieces(const Column& source, const Target& target) {
  simd_.gather_pieces(pieces_.data(), pieces_.size(), source.cells.data(), target.cells);
  const bool has_tags = source.tags.is_allocated();
  const auto is_null = [](const Piece& piece) { return piece.source == Piece::Source::Null; };
  if (!has_tags && std::ranges::none_of(pieces_, is_null)) return {target.cells};

  if (has_tags)
    simd_.gather_pieces(pieces_.data(), pieces_.size(), source.tags.data(), target.tags);
  Tag* tags = target.tags;
  for (const Piece& piece : pieces_) {
    if (is_null(piece) || !has_tags) std::fill_n(tags, piece.count, is_null(piece) ? kNull : 0);
    tags += piece.count;
  }
  return {target.cells, target.tags};
}

/// Gives each lane a cell of its own.
Lanes PipelineRunner::spread_out(const Lanes& lanes, const Target& target) const {
  if (lanes.step == 1) return lanes;
  std::fill_n(target.cells, chunk_.count, Cell{lanes.cells[0]});
  if (lanes.tag(0) == 0) return {target.cells};
  std::fill_n(target.tags, chunk_.count, lanes.tag(0));
  return {target.cells, target.tags};
}

void PipelineRunner::store(const Task& task) {
  const Lanes& lanes = *task.result;
  Column& column = *task.stored;
  Cell* cells = &column.cells[chunk_.first];
  if (lanes.cells != cells) std::copy_n(lanes.cells, chunk_.count, cells);
  if (lanes.tags != nullptr)
    std::copy_n(lanes.tags, chunk_.count, column.writable_tags() + chunk_.first);

  const Kind kind = task.node->kind;
  if (!uses_heap(kind) || !elementwise_.has_temporaries()) return;
  for (std::size_t lane = 0; lane < chunk_.count; ++lane)
    cells[lane] = store_.heap.keep(cells[lane], kind);
}

}  // namespace kumiko::engine
