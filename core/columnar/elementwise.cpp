#include "core/columnar/elementwise.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/kernels/accumulator.hpp"
#include "core/kernels/apply.hpp"
#include "core/kernels/function_groups.hpp"
#include "core/kernels/run_error.hpp"

namespace kumiko::columnar {
namespace {

constexpr std::array<Cell, kBlock> kZeros{};
constexpr Lanes kZeroLanes{.cells = kZeros.data(), .step = 0};

bool is_marked(const Lanes& lanes) { return lanes.marks != nullptr; }

Lanes marks_as_cells(const Lanes& lanes) {
  return is_marked(lanes) ? Lanes{.cells = lanes.marks, .step = lanes.step} : kZeroLanes;
}

bool reads_null_as_false(Function function) {
  return is_logic(function) || function == Function::Any || function == Function::All;
}

}  // namespace

Lanes Elementwise::compute(const Term& term, const Method& method, std::span<const Lanes> operands,
                           std::size_t count, const Target& target) {
  std::size_t step = 0;
  bool any_marked = false;
  for (const Lanes& operand : operands) {
    step |= operand.step;
    any_marked = any_marked || is_marked(operand);
  }
  term_ = &term;
  operands_ = operands;
  count_ = step == 0 ? 1 : count;
  target_ = target;
  has_marks_ = false;
  null_operand_ = nullptr;

  const bool size_matters = method.cost > kSimdCost && term.op != Op::Box &&
                            term.op != Op::Gather && !ignores_size(term.function);
  for (std::size_t i = 0; i < operands.size() && size_matters; ++i)
    count_large_values(operands[i], store_.plan.graph[term.operands[i]].kind);

  if (term.op == Op::Gather) {
    gather();
  } else if (method.loop == nullptr) {
    for (std::size_t lane = 0; lane < count_; ++lane) settle_by_kernel(lane);
  } else {
    run_loop(method.loop);
    if (any_marked && term.function == Function::Select) {
      select_marks();
    } else if (any_marked) {
      for (std::size_t lane = 0; lane < count_; ++lane) settle_marked(lane);
    }
  }
  if (size_matters) count_large_values({target.cells}, term.kind);

  if (step == 0) {
    std::fill_n(target.cells, kBlock, Cell{target.cells[0]});
    if (has_marks_) std::fill_n(target.marks, kBlock, Mark{target.marks[0]});
  }
  return {target.cells, has_marks_ ? target.marks : nullptr, step};
}

void Elementwise::run_loop(Loop loop) {
  const Lanes* second = &operands_[operands_.size() > 1 ? 1 : 0];
  if (!loop({&operands_.front(), second, &operands_.back(), target_.cells, count_, &scratch_,
             &doubts_})) {
    for (std::size_t lane = 0; lane < count_; ++lane) settle_by_kernel(lane);
  }
  for (const std::uint32_t lane : doubts_) {
    const auto has_mark = [&](const Lanes& lanes) { return lanes.mark(lane) != 0; };
    if (std::ranges::none_of(operands_, has_mark)) settle_by_kernel(lane);
  }
  doubts_.clear();
}

/// Marks are chosen just as cells are, which is what makes `select` lazy.
void Elementwise::select_marks() {
  const Lanes& condition = operands_[0];
  const Lanes if_true = marks_as_cells(operands_[1]);
  const Lanes if_false = marks_as_cells(operands_[2]);
  simd_.select({&condition, &if_true, &if_false, target_.marks, count_});
  Cell any_mark = 0;
  simd_.any(target_.marks, count_, any_mark);
  has_marks_ = any_mark != 0;
  if (!is_marked(condition)) return;
  for (std::size_t lane = 0; lane < count_; ++lane)
    if (is_fault(condition.mark(lane))) set(lane, 0, condition.mark(lane));
}

void Elementwise::gather() {
  const Column& column = store_.table.fields[term_->field].values;
  for (std::size_t lane = 0; lane < count_; ++lane) {
    const Cell place = operands_[0].cell(lane);
    if (const Mark mark = operands_[0].mark(lane); mark != 0 || place >= column.cells.size()) {
      set(lane, 0, mark != 0 ? mark : kNull);
    } else {
      const auto at = static_cast<std::size_t>(place);
      set(lane, column.cells[at], column.mark(at));
    }
  }
}

/// Asking the kernel would always be right. The short cuts keep a column full of nulls or faults
/// from costing an allocation for each.
void Elementwise::settle_marked(std::size_t lane) {
  const auto first =
      std::ranges::find_if(operands_, [&](const Lanes& lanes) { return lanes.mark(lane) != 0; });
  if (first == operands_.end()) return;
  if (reads_null_as_false(term_->function)) return settle_logic(lane);
  const Mark mark = first->mark(lane);
  const bool keeps_null = term_->op == Op::Call && term_->function == Function::Convert;
  if (is_fault(mark) || keeps_null) return set(lane, 0, mark);
  if (&*first == null_operand_) return set(lane, 0, null_fault_ | origin_of(mark));

  settle_by_kernel(lane);
  const Mark result = has_marks_ ? target_.marks[lane] : 0;
  const bool refuses_null =
      term_->op == Op::Call && (is_arithmetic(term_->function) || is_ordering(term_->function));
  if (refuses_null && is_fault(result)) {
    null_operand_ = &*first;
    null_fault_ = result & kCauseBits;
  }
}

void Elementwise::settle_logic(std::size_t lane) {
  const Lanes& left = operands_.front();
  if (is_fault(left.mark(lane))) return set(lane, 0, left.mark(lane));
  const bool is_settled = (term_->function == Function::And && left.cell(lane) == 0) ||
                          (term_->function == Function::Or && left.cell(lane) != 0);
  const Mark right = operands_.back().mark(lane);
  if (is_fault(right) && !is_settled) set(lane, 0, right);
}

void Elementwise::settle_by_kernel(std::size_t lane) {
  arguments_.clear();
  for (std::size_t i = 0; i < operands_.size(); ++i) {
    const Kind kind = store_.plan.graph[term_->operands[i]].kind;
    arguments_.push_back(store_.value(operands_[i].cell(lane), operands_[i].mark(lane), kind));
  }
  const Value result = apply_kernel();
  const Mark mark = store_.marks.mark(result);
  set(lane, mark == 0 ? scratch_.cell(result, term_->kind) : 0, mark);
  if (mark != 0) store_.add_work(kKernelCost);
}

Value Elementwise::apply_kernel() {
  const Term& term = *term_;
  const TypeKind type = type_of(term.kind);
  switch (term.op) {
    case Op::Fold: return fold(term.function, type, arguments_[0], term.site);
    case Op::Box:
      return term.is_hash ? make_hash(term.keys, arguments_, term.site)
                          : make_tuple(arguments_, term.site);
    case Op::Combine: {
      Accumulator accumulator(term.function, type, term.site);
      for (const Value& argument : arguments_) accumulator.add(argument);
      return accumulator.result();
    }
    case Op::Position:
      // The loop has done the indexes that are in range.
      if (arguments_[2].is_number()) return {};
      return unusable_argument(Function::At, arguments_[2], term.site);
    default: return apply(term.function, type, arguments_, term.site);
  }
}

void Elementwise::set(std::size_t lane, Cell cell, Mark mark) {
  target_.cells[lane] = cell;
  if (mark != 0 && !std::exchange(has_marks_, true)) std::fill_n(target_.marks, count_, 0);
  if (has_marks_) target_.marks[lane] = mark;
}

void Elementwise::count_large_values(const Lanes& lanes, Kind kind) {
  for (std::size_t lane = 0; lane < count_ && uses_heap(kind); ++lane) {
    const Cell& cell = lanes.cell(lane);
    if (!is_in_heap(cell)) continue;
    store_.add_work(kind == Kind::String ? work_for_text(string_in(cell).size())
                                         : work_for_size(value_in(cell, kind)));
  }
}

}  // namespace kumiko::columnar
