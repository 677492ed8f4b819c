#include "table.h"

const cc_kernels cc_kernels_scalar = CC_KERNEL_TABLE;
