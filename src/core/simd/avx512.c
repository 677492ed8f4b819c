#include "kernels.h"

#ifdef CC_X86_SIMD
#define CC_LANES 8
#define CC_TARGET "avx512f,avx512dq,fma"
#define CC_VECTOR_SQRT _mm512_sqrt_pd
#include <immintrin.h>

#include "table.h"

const cc_kernels cc_kernels_avx512 = CC_KERNEL_TABLE;
#endif
