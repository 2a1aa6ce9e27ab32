#include "core/engine/loops/simd.hpp"

namespace kumiko::engine {

extern const SimdLoops kPortableLoops;
extern const SimdLoops kAvx2Loops;
extern const SimdLoops kAvx512Loops;

std::vector<SimdLoops> supported_simd() {
  std::vector<SimdLoops> supported{kPortableLoops};
#ifdef KUMIKO_HAS_AVX_LOOPS
  if (!__builtin_cpu_supports("avx2")) return supported;
  supported.push_back(kAvx2Loops);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
    supported.push_back(kAvx512Loops);
#endif
  return supported;
}

const SimdLoops& widest_simd() {
  static const SimdLoops kWidest = supported_simd().back();
  return kWidest;
}

}  // namespace kumiko::engine
