#pragma once

#include <memory>
#include <vector>

#include "core/engine/loops/simd.hpp"

/// A fused kernel is a run of consecutive steps of a pipeline that is compiled into one loop of
/// machine code. The prebuilt loops pass each value to the next step through memory, whereas a
/// fused kernel keeps it in a register. It handles only ordinary values: a chunk that holds a null
/// or an error, or in which a guard fails, goes through the separate steps instead.
namespace kumiko::engine {

class MachineLoop {
 public:
  virtual ~MachineLoop() = default;
  /// `places` has, for each step, the address of its cells; for a single input, the cell itself.
  /// Gives false if any lane's guard failed.
  virtual bool run(const Cell* places, std::size_t count) const = 0;
};

struct FusedKernel {
  /// The result of a step outside the kernel.
  struct Input {
    std::uint32_t step = 0;
    bool is_single = false;  ///< In each chunk, every lane has the same value.
  };
  struct Operation {
    std::uint32_t step = 0;
    Loop loop = nullptr;  ///< The prebuilt loop that it must agree with.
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
  std::unique_ptr<MachineLoop> (*assemble)(const FusedKernel& kernel, const SimdLoops& simd);
};

}  // namespace kumiko::engine
