#include "kernels.h"

#ifdef CC_X86_SIMD
#define CC_LANES 8
#define CC_TARGET "avx512f,avx512dq,fma"
#include "table.h"

const cc_kernels cc_kernels_avx512 = CC_KERNEL_TABLE;
#endif
