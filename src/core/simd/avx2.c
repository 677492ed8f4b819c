#include "kernels.h"

#ifdef CC_X86_SIMD
#define CC_LANES 4
#define CC_TARGET "avx2,fma"
#include "table.h"

const cc_kernels cc_kernels_avx2 = CC_KERNEL_TABLE;
#endif
