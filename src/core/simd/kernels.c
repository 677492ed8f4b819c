#include "kernels.h"

const cc_kernels *cc_choose_kernels(int max_lanes) {
#ifdef CC_X86_SIMD
  if (max_lanes >= cc_kernels_avx512.lanes &&
      __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq")) {
    return &cc_kernels_avx512;
  }
  if (max_lanes >= cc_kernels_avx2.lanes && __builtin_cpu_supports("avx2") &&
      __builtin_cpu_supports("fma")) {
    return &cc_kernels_avx2;
  }
#else
  (void)max_lanes;
#endif
  return &cc_kernels_scalar;
}
