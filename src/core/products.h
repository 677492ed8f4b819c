/* Sums over x of log(intercept_j + slope_j x), for several lines j. */
#ifndef CC_PRODUCTS_H
#define CC_PRODUCTS_H

#include <stddef.h>

/* At most CC_MAX_SUMS lines. At 0 and at each x, each lies within a factor 1e70
 * of 1. */
typedef struct {
  const double *x, *intercept, *slope;
  size_t n_lines;
} cc_lines_job;

#endif
