#pragma once

#include <memory>
#include <vector>

#include "core/columnar/chunk.hpp"
#include "core/columnar/plan.hpp"
#include "core/columnar/simd.hpp"

/// Ready-made loops hand each value on through memory. A *formula* is a stretch of a sweep's steps
/// that one loop of machine code does at once, with the values in registers. Like the other loops
/// it knows only ordinary values: at a mark or a doubt, the chunk goes through the steps instead.
namespace kumiko::columnar {

class MachineLoop {
 public:
  virtual ~MachineLoop() = default;
  /// `places` has, for each step, the address of its cells; for a single input, the cell itself.
  /// Gives false if any lane is in doubt.
  virtual bool run(const Cell* places, std::size_t count) const = 0;
};

struct Formula {
  /// The result of a step outside the formula.
  struct Input {
    std::uint32_t step = 0;
    bool is_single = false;  ///< In each chunk, every lane has the same value.
  };
  struct Operation {
    std::uint32_t step = 0;
    Loop loop = nullptr;  ///< The ready-made loop that it must agree with.
    /// The operands are steps. A float sum's first is its own step: the sums so far.
    std::vector<std::uint32_t> operands;
    bool is_sum = false;
    bool is_kept = false;  ///< It is read afterwards, so it must reach memory.
  };

  std::vector<Input> inputs;
  std::vector<Operation> operations;
  std::size_t loops_replaced = 0;  ///< Two fused operations were one loop already.
  std::unique_ptr<MachineLoop> loop;
};

struct Assembler {
  bool (*knows)(Loop loop, const SimdLoops& simd);
  /// Gives null if the system does not let a program run code that it has made.
  std::unique_ptr<MachineLoop> (*assemble)(const Formula& formula, const SimdLoops& simd);
};

/// They expect the loads of the whole sweep to come first, and a buffer for every step.
std::vector<Formula> assemble_formulas(const Graph& graph, const Geometry& geometry,
                                       const Sweep& sweep, Order order, const SimdLoops& simd);

}  // namespace kumiko::columnar
