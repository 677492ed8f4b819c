/* The vector loops of simplex.c. */
#ifndef CC_SIMPLEX_LANES_H
#define CC_SIMPLEX_LANES_H

#include "simd/elementary.h"
#include "simplex.h"

CC_INLINE double cc_sum_of(const double *x, size_t n) {
  cc_real sum = cc_all(0);
  size_t i = 0;
  for (; i + CC_LANES <= n; i += CC_LANES) {
    sum += cc_load(x + i);
  }
  double total = i > 0 ? cc_total(sum) : 0;
  for (; i < n; i++) {
    total += x[i];
  }
  return total;
}

/* Sets x to x * factor + shift. */
CC_INLINE void cc_rescale(double *x, size_t n, double factor, double shift) {
  size_t i = 0;
  for (; i + CC_LANES <= n; i += CC_LANES) {
    cc_store_some(x + i, CC_LANES, cc_load(x + i) * factor + shift);
  }
  for (; i < n; i++) {
    x[i] = x[i] * factor + shift;
  }
}

/* Replaces value * exp(log_scale) by its share of its group's total, or by the
 * log of that. NULL stands for log scales of 0; `value` is followed by room for
 * them either way. */
CC_KERNEL void cc_normalise(double *value, double *log_scale, size_t n,
                            size_t group, int as_log) {
  double *const logs = log_scale ? log_scale : value + n;
  for (size_t i = 0; (log_scale || as_log) && i < n; i += CC_LANES) {
    const cc_real x = cc_load_some(value + i, n - i, 1);
    const cc_real scale =
        log_scale ? cc_load_some(log_scale + i, n - i, 0) : cc_all(0);
    cc_store_some(value + i, n - i, x * cc_exp(scale));
    if (as_log) {
      cc_store_some(logs + i, n - i, cc_log(x) + scale);
    }
  }
  for (size_t first = 0; first < n; first += group) {
    const double total = cc_sum_of(value + first, group);
    if (as_log) {
      cc_rescale(logs + first, group, 1, -log(total));
    } else {
      cc_rescale(value + first, group, 1 / total, 0);
    }
  }
  for (size_t i = 0; as_log && i < n; i += CC_LANES) {
    cc_store_some(value + i, n - i,
                  cc_at_most(cc_load_some(logs + i, n - i, 0), 0));
  }
}

/* The summaries that are sums over the cells. */
CC_KERNEL double cc_cell_sum(cc_summary summary, const double *cells,
                             size_t n) {
  cc_real sum = cc_all(0);
  for (size_t i = 0; i < n; i += CC_LANES) {
    const cc_real p = cc_load_some(cells + i, n - i, 0);
    if (summary.kind == CC_ENTROPY) {
      sum -= p * cc_log(cc_select(p > 1e-300, p, cc_all(1)));
      continue;
    }
    const cc_real t = cc_load_some(summary.term + i, n - i, 0);
    if (summary.kind == CC_HELLINGER) {
      const cc_real gap = cc_sqrt(p) - t;
      sum += gap * gap / 2;
    } else {
      sum += summary.kind == CC_MEAN ? p * t : cc_abs(p - t) / 2;
    }
  }
  const double total = cc_total(sum);
  return summary.kind == CC_HELLINGER ? sqrt(total) : total;
}

#endif
