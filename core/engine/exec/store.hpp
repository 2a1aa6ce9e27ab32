#pragma once

#include <map>

#include "core/engine/codegen/fused_kernel.hpp"
#include "core/engine/plan/plan.hpp"
#include "core/engine/storage/extents.hpp"
#include "core/engine/storage/limit_error.hpp"
#include "core/engine/storage/table.hpp"
#include "core/engine/storage/tags.hpp"
#include "core/kernels/work.hpp"

namespace kumiko::engine {

/// A store holds the columns that a plan computes from a table. Both must outlive it.
struct Store {
  Store(const Plan& for_plan, const Table& input)
      : plan(for_plan),
        table(input),
        extents(for_plan.graph.domains, input),
        computed(for_plan.graph.size()),
        tags(input.file) {}

  /// Forgets every value, but keeps the columns' memory for the next evaluation.
  void clear() {
    for (Column& old : computed) {
      if (old.cells.is_allocated()) old.cells.resize(0);
      old.tags = {};
    }
    heap.clear();
    extra_work = 0;
    tags = TagTable(table.file);
  }

  const Column& column(PlanNodeId id) const {
    const PlanNode& node = plan.graph[id];
    switch (node.op) {
      case Op::Values: return table.fields[node.field].values;
      case Op::Starts: return table.fields[node.field].starts;
      case Op::Lengths: return table.fields[node.field].lengths;
      default: return computed[id.index];
    }
  }

  Value value(Cell cell, Tag tag, Kind kind) const {
    return tag != 0 ? tags.value(tag) : value_in(cell, kind);
  }

  /// Puts a value of any sort, null and faults too, in a computed column.
  void put(PlanNodeId id, std::size_t place, const Value& value) {
    Column& target = computed[id.index];
    const Tag tag = tags.tag(value);
    target.cells[place] = tag == 0 ? heap.cell(value, plan.graph[id].kind) : 0;
    target.set_tag(place, tag);
  }

  /// Counts work that sizes did not foretell. Past the limit, it throws a LimitError.
  void add_work(std::int64_t units) {
    extra_work += units;
    if (extra_work > limits::kLargeValueWork) throw LimitError(kTooMuchWork);
  }

  const Plan& plan;
  const Table& table;
  Extents extents;
  std::vector<Column> computed;  ///< By node.
  /// Machine code, kept for the next evaluation, as in a simulation.
  std::map<const Pipeline*, std::vector<FusedKernel>> kernels;
  Heap heap;
  TagTable tags;
  std::int64_t extra_work = 0;
};

}  // namespace kumiko::engine
