#include "core/engine/exec/kernel_fusion.hpp"

#include <algorithm>
#include <set>

#include "core/engine/exec/pieces.hpp"
#include "core/engine/plan/loop_choice.hpp"

namespace kumiko::engine {
namespace {

/// A buffer for every step of a longer pipeline would take too much memory.
constexpr std::size_t kMostStepsAssembled = 1000;

class KernelFinder {
 public:
  KernelFinder(const Graph& graph, const Extents& extents, const Pipeline& pipeline, Order order,
               const SimdLoops& simd)
      : graph_(graph), extents_(extents), pipeline_(pipeline), order_(order), simd_(simd) {}

  std::vector<FusedKernel> find() && {
    for (std::uint32_t i = 0; i < pipeline_.steps.size(); ++i) {
      const Step& step = pipeline_.steps[i];
      if (step.action == Step::Action::Load || step.is_deferred) continue;
      // A deferred operand goes wherever its reader goes.
      std::vector<std::uint32_t> pair{i};
      if (step.fused_operand) pair.insert(pair.begin(), step.operands[*step.fused_operand]);
      if (std::ranges::all_of(pair, [&](std::uint32_t one) { return loop_of(one) != nullptr; })) {
        members_.insert(members_.end(), pair.begin(), pair.end());
        ++loops_replaced_;
      } else {
        end_kernel();
      }
    }
    end_kernel();
    return std::move(kernels_);
  }

 private:
  /// Null if the step can be no part of a fused kernel.
  Loop loop_of(std::uint32_t index) const {
    const Step& step = pipeline_.steps[index];
    const bool has_sums = order_ == Order::AcrossRows;
    if (step.action == Step::Action::Reduce) return has_sums ? simd_.floats.add : nullptr;
    const Loop loop = choose_method(graph_, graph_[step.node], simd_).loop;
    // After a guard fails, the chunk is done again, which would add to the sums twice.
    if (has_sums && (loop == simd_.integers.add || loop == simd_.integers.subtract)) return nullptr;
    return simd_.assembler->knows(loop, simd_) ? loop : nullptr;
  }

  bool is_single(const Step& step) const {
    if (step.action != Step::Action::Load || step.is_stored) return false;
    const IndexMap& index_map = graph_.index_maps[step.index_map];
    const int last = extents_[pipeline_.domain].last();
    return index_map.reads_one_value() ||
           (order_ == Order::AcrossRows && broadcast_level(extents_, index_map) == last);
  }

  void end_kernel() {
    if (loops_replaced_ > 1) {
      FusedKernel kernel = make_kernel();
      kernel.loop = simd_.assembler->assemble(kernel, simd_);
      if (kernel.loop) kernels_.push_back(std::move(kernel));
    }
    members_.clear();
    loops_replaced_ = 0;
  }

  FusedKernel make_kernel() const {
    const std::set<std::uint32_t> inside(members_.begin(), members_.end());
    std::set<std::uint32_t> read_inside;
    std::set<std::uint32_t> read_outside;
    for (std::uint32_t i = 0; i < pipeline_.steps.size(); ++i)
      for (const std::uint32_t operand : pipeline_.steps[i].operands)
        (inside.contains(i) ? read_inside : read_outside).insert(operand);

    FusedKernel kernel{.loops_replaced = loops_replaced_};
    for (const std::uint32_t i : read_inside)
      if (!inside.contains(i)) kernel.inputs.push_back({i, is_single(pipeline_.steps[i])});
    for (const std::uint32_t i : members_) {
      const Step& step = pipeline_.steps[i];
      const bool is_sum = step.action == Step::Action::Reduce;
      kernel.operations.push_back(
          {.step = i,
           .loop = loop_of(i),
           .operands = is_sum ? std::vector{i, step.operands[0]} : step.operands,
           .is_sum = is_sum,
           .is_kept = step.fills_column() || read_outside.contains(i)});
    }
    return kernel;
  }

  const Graph& graph_;
  const Extents& extents_;
  const Pipeline& pipeline_;
  Order order_;
  const SimdLoops& simd_;
  std::vector<std::uint32_t> members_;
  std::size_t loops_replaced_ = 0;
  std::vector<FusedKernel> kernels_;
};

}  // namespace

std::vector<FusedKernel> fuse_kernels(const Graph& graph, const Extents& extents,
                                      const Pipeline& pipeline, Order order,
                                      const SimdLoops& simd) {
  if (pipeline.steps.size() > kMostStepsAssembled) return {};
  return KernelFinder(graph, extents, pipeline, order, simd).find();
}

}  // namespace kumiko::engine
