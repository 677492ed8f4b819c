/* The vector loops of triangle.c. */
#ifndef CC_TRIANGLE_LANES_H
#define CC_TRIANGLE_LANES_H

#include "simd/lanes.h"
#include "triangle.h"

CC_INLINE double cc_block_dot(const double *a, const double *b) {
  cc_real even = cc_all(0);
  cc_real odd = cc_all(0);
  for (size_t i = 0; i < CC_BLOCK_ROWS; i += (size_t)2 * CC_LANES) {
    even += cc_load(a + i) * cc_load(b + i);
    odd += cc_load(a + i + CC_LANES) * cc_load(b + i + CC_LANES);
  }
  return cc_total(even + odd);
}

/* Makes `factor` that of itself stacked on `rows`, which is overwritten. Both
 * have `width` columns. The diagonal stays non-negative. */
CC_KERNEL void cc_fold_block(double *factor, double *rows, size_t width) {
  for (size_t j = 0; j < width; j++) {
    const double *const below = rows + j * CC_BLOCK_ROWS;
    const double top = factor[j + j * width];
    const double norm = sqrt(top * top + cc_block_dot(below, below));
    if (norm == 0) {
      continue;
    }
    factor[j + j * width] = norm;
    for (size_t k = j + 1; k < width; k++) {
      double *const column = rows + k * CC_BLOCK_ROWS;
      const double above = factor[j + k * width];
      const double projection =
          (top * above + cc_block_dot(below, column)) / norm;
      const double share = (above + projection) / (top + norm);
      factor[j + k * width] = projection;
      for (size_t i = 0; i < CC_BLOCK_ROWS; i += CC_LANES) {
        cc_store_some(column + i, CC_LANES,
                      cc_load(column + i) - share * cc_load(below + i));
      }
    }
  }
}

#endif
