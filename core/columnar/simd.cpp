#include "core/columnar/simd.hpp"

namespace kumiko::columnar {

extern const SimdLoops kPortableLoops;
extern const SimdLoops kAvx2Loops;
extern const SimdLoops kAvx512Loops;

std::vector<const SimdLoops*> supported_simd() {
  std::vector<const SimdLoops*> supported{&kPortableLoops};
#ifdef KUMIKO_HAS_AVX_LOOPS
  if (__builtin_cpu_supports("avx2")) supported.push_back(&kAvx2Loops);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
    supported.push_back(&kAvx512Loops);
#endif
  return supported;
}

}  // namespace kumiko::columnar
