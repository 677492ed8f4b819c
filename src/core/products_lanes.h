/* Sums of logarithms, as products that take one logarithm at the end. */
#ifndef CC_PRODUCTS_LANES_H
#define CC_PRODUCTS_LANES_H

#include "products.h"
#include "runner.h"
#include "simd/elementary.h"

/* Four factors within 1e70 of 1 fit a double, so products advance four at once.
 */
enum { CC_FACTORS = 4 };

CC_INLINE void cc_start_products(cc_scaled *product, size_t n) {
  for (size_t j = 0; j < n; j++) {
    product[j] = (cc_scaled){cc_all(1), cc_all(0)};
  }
}

/* Multiplies by base[k] + slope * x[k] for each k. */
CC_INLINE cc_scaled cc_times_lines(cc_scaled product, const cc_real *base,
                                   double slope, const cc_real *x) {
  return cc_scaled_times(
      product, (base[0] + slope * x[0]) * (base[1] + slope * x[1]) *
                   ((base[2] + slope * x[2]) * (base[3] + slope * x[3])));
}

CC_INLINE void cc_add_logs(const cc_scaled *product, size_t n, double *sums) {
  for (size_t j = 0; j < n; j++) {
    sums[j] += cc_scaled_log(product[j]);
  }
}

/* Adds the sums of a cc_lines_job. */
CC_KERNEL void cc_log_lines(const void *data, cc_range range, double *sums) {
  const cc_lines_job *const job = data;
  const size_t stride = (size_t)CC_FACTORS * CC_LANES;
  cc_scaled product[CC_MAX_SUMS];
  cc_start_products(product, job->n_lines);
  size_t i = range.first;
  for (; i + stride <= range.end; i += stride) {
    cc_real x[CC_FACTORS];
    memcpy(x, job->x + i, sizeof x);
    for (size_t j = 0; j < job->n_lines; j++) {
      const cc_real at_0 = cc_all(job->intercept[j]);
      product[j] = cc_times_lines(
          product[j], (cc_real[]){at_0, at_0, at_0, at_0}, job->slope[j], x);
    }
  }
  cc_add_logs(product, job->n_lines, sums);
  for (; i < range.end; i++) {
    for (size_t j = 0; j < job->n_lines; j++) {
      sums[j] += log(job->intercept[j] + job->slope[j] * job->x[i]);
    }
  }
}

#endif
