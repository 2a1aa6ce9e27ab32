#include "core/columnar/simd.hpp"

#include "core/columnar/formula.hpp"

namespace kumiko::columnar {

extern const SimdLoops kPortableLoops;
extern const SimdLoops kAvx2Loops;
extern const SimdLoops kAvx512Loops;
extern const Assembler kAvx2Assembler;

std::vector<SimdLoops> supported_simd() {
  std::vector<SimdLoops> supported{kPortableLoops};
#ifdef KUMIKO_HAS_AVX_LOOPS
  if (!__builtin_cpu_supports("avx2")) return supported;
  supported.push_back(kAvx2Loops);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
    supported.push_back(kAvx512Loops);
#endif
#ifdef KUMIKO_HAS_ASSEMBLER
  supported.push_back(supported.back());
  supported.back().name = "machine code";
  supported.back().assembler = &kAvx2Assembler;
#endif
  return supported;
}

const SimdLoops& best_simd() {
  static const SimdLoops kBest = [] {
    SimdLoops best = supported_simd().back();
    // With fewer, making the code takes longer than it saves.
    best.fewest_assembled = 30'000;
    return best;
  }();
  return kBest;
}

}  // namespace kumiko::columnar
