#pragma once

#include <map>

#include "core/columnar/formula.hpp"
#include "core/columnar/geometry.hpp"
#include "core/columnar/limit_error.hpp"
#include "core/columnar/marks.hpp"
#include "core/columnar/plan.hpp"
#include "core/columnar/table.hpp"
#include "core/kernels/work.hpp"

namespace kumiko::columnar {

/// The columns that a plan computes from a table. Both must outlive it.
struct Store {
  Store(const Plan& for_plan, const Table& input)
      : plan(for_plan),
        table(input),
        geometry(for_plan.graph.spaces, input),
        computed(for_plan.graph.size()),
        marks(input.file) {}

  /// Forgets every value, but keeps the columns' memory for the next evaluation.
  void clear() {
    for (Column& old : computed) {
      if (old.cells.is_allocated()) old.cells.resize(0);
      old.marks = {};
    }
    heap.clear();
    extra_work = 0;
    marks = Marks(table.file);
  }

  const Column& column(TermId id) const {
    const Term& term = plan.graph[id];
    switch (term.op) {
      case Op::Values: return table.fields[term.field].values;
      case Op::Starts: return table.fields[term.field].starts;
      case Op::Lengths: return table.fields[term.field].lengths;
      default: return computed[id.index];
    }
  }

  Value value(Cell cell, Mark mark, Kind kind) const {
    return mark != 0 ? marks.value(mark) : value_in(cell, kind);
  }

  /// Puts a value of any sort, null and faults too, in a computed column.
  void put(TermId id, std::size_t place, const Value& value) {
    Column& target = computed[id.index];
    const Mark mark = marks.mark(value);
    target.cells[place] = mark == 0 ? heap.cell(value, plan.graph[id].kind) : 0;
    target.set_mark(place, mark);
  }

  /// Counts work that sizes did not foretell. Past the limit, it throws a LimitError.
  void add_work(std::int64_t units) {
    extra_work += units;
    if (extra_work > limits::kLargeValueWork) throw LimitError(kTooMuchWork);
  }

  const Plan& plan;
  const Table& table;
  Geometry geometry;
  std::vector<Column> computed;  ///< By term.
  /// Machine code, kept for the next evaluation, as in a simulation.
  std::map<const Sweep*, std::vector<Formula>> formulas;
  Heap heap;
  Marks marks;
  std::int64_t extra_work = 0;
};

}  // namespace kumiko::columnar
