#include "kernels.h"

#ifdef CC_X86_SIMD
#define CC_LANES 4
#define CC_TARGET "avx2,fma"
#define CC_VECTOR_SQRT _mm256_sqrt_pd
#include <immintrin.h>

#include "table.h"

const cc_kernels cc_kernels_avx2 = CC_KERNEL_TABLE;
#endif
