#include "core/columnar/formula.hpp"

#include <algorithm>
#include <set>

#include "core/columnar/loop_choice.hpp"
#include "core/columnar/pieces.hpp"

namespace kumiko::columnar {
namespace {

/// A buffer for every step of a longer sweep would take too much memory.
constexpr std::size_t kMostStepsAssembled = 1000;

class FormulaFinder {
 public:
  FormulaFinder(const Graph& graph, const Geometry& geometry, const Sweep& sweep, Order order,
                const SimdLoops& simd)
      : graph_(graph), geometry_(geometry), sweep_(sweep), order_(order), simd_(simd) {}

  std::vector<Formula> find() && {
    for (std::uint32_t i = 0; i < sweep_.steps.size(); ++i) {
      const Step& step = sweep_.steps[i];
      if (step.action == Step::Action::Load || step.is_deferred) continue;
      // A deferred operand goes wherever its reader goes.
      std::vector<std::uint32_t> pair{i};
      if (step.fused_operand) pair.insert(pair.begin(), step.operands[*step.fused_operand]);
      if (std::ranges::all_of(pair, [&](std::uint32_t one) { return loop_of(one) != nullptr; })) {
        members_.insert(members_.end(), pair.begin(), pair.end());
        ++loops_replaced_;
      } else {
        end_formula();
      }
    }
    end_formula();
    return std::move(formulas_);
  }

 private:
  /// Null if the step can be no part of a formula.
  Loop loop_of(std::uint32_t index) const {
    const Step& step = sweep_.steps[index];
    const bool has_sums = order_ == Order::AcrossRows;
    if (step.action == Step::Action::Reduce) return has_sums ? simd_.floats.add : nullptr;
    const Loop loop = choose_method(graph_, graph_[step.term], simd_).loop;
    // After a doubt the chunk is done again, which would add to the sums twice.
    if (has_sums && (loop == simd_.integers.add || loop == simd_.integers.subtract)) return nullptr;
    return simd_.assembler->knows(loop, simd_) ? loop : nullptr;
  }

  bool is_single(const Step& step) const {
    if (step.action != Step::Action::Load || step.is_stored) return false;
    const View& view = graph_.views[step.view];
    const int last = geometry_[sweep_.space].last();
    return view.reads_one_value() ||
           (order_ == Order::AcrossRows && broadcast_level(geometry_, view) == last);
  }

  void end_formula() {
    if (loops_replaced_ > 1) {
      Formula formula = make_formula();
      formula.loop = simd_.assembler->assemble(formula, simd_);
      if (formula.loop) formulas_.push_back(std::move(formula));
    }
    members_.clear();
    loops_replaced_ = 0;
  }

  Formula make_formula() const {
    const std::set<std::uint32_t> inside(members_.begin(), members_.end());
    std::set<std::uint32_t> read_inside;
    std::set<std::uint32_t> read_outside;
    for (std::uint32_t i = 0; i < sweep_.steps.size(); ++i)
      for (const std::uint32_t operand : sweep_.steps[i].operands)
        (inside.contains(i) ? read_inside : read_outside).insert(operand);

    Formula formula{.loops_replaced = loops_replaced_};
    for (const std::uint32_t i : read_inside)
      if (!inside.contains(i)) formula.inputs.push_back({i, is_single(sweep_.steps[i])});
    for (const std::uint32_t i : members_) {
      const Step& step = sweep_.steps[i];
      const bool is_sum = step.action == Step::Action::Reduce;
      formula.operations.push_back(
          {.step = i,
           .loop = loop_of(i),
           .operands = is_sum ? std::vector{i, step.operands[0]} : step.operands,
           .is_sum = is_sum,
           .is_kept = step.fills_column() || read_outside.contains(i)});
    }
    return formula;
  }

  const Graph& graph_;
  const Geometry& geometry_;
  const Sweep& sweep_;
  Order order_;
  const SimdLoops& simd_;
  std::vector<std::uint32_t> members_;
  std::size_t loops_replaced_ = 0;
  std::vector<Formula> formulas_;
};

}  // namespace

std::vector<Formula> assemble_formulas(const Graph& graph, const Geometry& geometry,
                                       const Sweep& sweep, Order order, const SimdLoops& simd) {
  if (sweep.steps.size() > kMostStepsAssembled) return {};
  return FormulaFinder(graph, geometry, sweep, order, simd).find();
}

}  // namespace kumiko::columnar
