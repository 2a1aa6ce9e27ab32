#include "core/engine/codegen/back_ends.hpp"

#include "core/engine/codegen/fused_kernel.hpp"

namespace kumiko::engine {

extern const Assembler kAvx2Assembler;

std::vector<SimdLoops> supported_back_ends() {
  std::vector<SimdLoops> supported = supported_simd();
#ifdef KUMIKO_HAS_ASSEMBLER
  if (!__builtin_cpu_supports("avx2")) return supported;
  supported.push_back(supported.back());
  supported.back().name = "machine code";
  supported.back().assembler = &kAvx2Assembler;
#endif
  return supported;
}

const SimdLoops& best_back_end() {
  static const SimdLoops kBest = [] {
    SimdLoops best = supported_back_ends().back();
    // With fewer positions, making the code takes longer than it saves.
    best.fewest_assembled = 30'000;
    return best;
  }();
  return kBest;
}

}  // namespace kumiko::engine
