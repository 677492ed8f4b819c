/* The vector loops of pairs.h. */
#ifndef CC_PAIRS_LANES_H
#define CC_PAIRS_LANES_H

#include "pairs.h"
#include "runner.h"
#include "simd/elementary.h"

typedef cc_real (*cc_term_fn)(cc_real x, double parameter);

CC_INLINE cc_real cc_term_difference(cc_real x, double unused) {
  (void)unused;
  return x;
}

CC_INLINE cc_real cc_term_absolute(cc_real x, double unused) {
  (void)unused;
  return cc_abs(x);
}

CC_INLINE cc_real cc_term_square(cc_real x, double unused) {
  (void)unused;
  return x * x;
}

CC_INLINE cc_real cc_term_power(cc_real x, double power) {
  return cc_where(cc_abs(x) > 1e-300,
                  cc_exp(power * cc_log(cc_abs(x) + 1e-305)));
}

CC_INLINE cc_real cc_term_exponential(cc_real x, double largest) {
  return cc_exp(x - largest);
}

/* Adds the terms of at most `room` rows, from the one that the pointers give.
 */
CC_INLINE void cc_add_terms(const double *weights, const double *a,
                            const double *b, size_t n_rows, size_t room,
                            size_t n, cc_term_fn term, double parameter,
                            cc_real *total) {
  const cc_real other = cc_load_some(b, room, 0);
#pragma GCC unroll 4
  for (size_t i = 0; i < n; i++) {
    const cc_real value =
        term(cc_load_some(a + i * n_rows, room, 0) - other, parameter);
    if (weights) {
      const cc_real weight = cc_load_some(weights + i * n_rows, room, 0);
      total[i] += cc_where(weight > 0, weight * value);
    } else {
      total[i] += value;
    }
  }
}

/* Sets the sums of `n` columns of `a` from `first` on, against `b`. */
CC_INLINE void cc_sum_terms(const cc_pairs *pairs, size_t first, size_t n,
                            const double *b, cc_term_fn term, double parameter,
                            double *sums) {
  const size_t n_rows = pairs->n_rows;
  const double *const a = pairs->a + first * n_rows;
  cc_real total[CC_TILE_A] = {0};
  size_t j = 0;
  for (; !pairs->weight && j + CC_LANES <= n_rows; j += CC_LANES) {
    cc_add_terms(NULL, a + j, b + j, n_rows, CC_LANES, n, term, parameter,
                 total);
  }
  for (; j < n_rows; j += CC_LANES) {
    cc_add_terms(pairs->weight ? pairs->weight + first * n_rows + j : NULL,
                 a + j, b + j, n_rows, n_rows - j, n, term, parameter, total);
  }
#pragma GCC unroll 4
  for (size_t i = 0; i < n; i++) {
    sums[i] = cc_total(total[i]);
  }
}

CC_INLINE double cc_log_sum(const cc_pairs *pairs, size_t column,
                            const double *b) {
  const double *const weight = pairs->weight + column * pairs->n_rows;
  const double *const a = pairs->a + column * pairs->n_rows;
  double largest = -INFINITY;
  for (size_t j = 0; j < pairs->n_rows; j++) {
    if (a[j] - b[j] > largest && weight[j] > 0) {
      largest = a[j] - b[j];
    }
  }
  double sum = 1;
  if (isfinite(largest)) {
    cc_sum_terms(pairs, column, 1, b, cc_term_exponential, largest, &sum);
  }
  return largest + log(sum);
}

/* Each call is compiled apart, with its `n` and its term as constants. */
CC_INLINE void cc_sum_columns(const cc_pairs *pairs, size_t first, size_t n,
                              size_t k) {
  const double *const b = pairs->b + k * pairs->n_rows;
  double *const sums = pairs->result + first + k * pairs->n_a;
  if (pairs->kind == CC_LOG_SUM) {
    for (size_t i = 0; i < n; i++) {
      sums[i] = cc_log_sum(pairs, first + i, b);
    }
  } else if (pairs->kind == CC_DIFFERENCE) {
    cc_sum_terms(pairs, first, n, b, cc_term_difference, 0, sums);
  } else if (pairs->power == 1) {
    cc_sum_terms(pairs, first, n, b, cc_term_absolute, 0, sums);
  } else if (pairs->power == 2) {
    cc_sum_terms(pairs, first, n, b, cc_term_square, 0, sums);
  } else {
    cc_sum_terms(pairs, first, n, b, cc_term_power, pairs->power, sums);
  }
}

/* Runs some of the tasks of a cc_pairs. */
CC_KERNEL void cc_sum_pairs(const void *data, cc_range tasks) {
  const cc_pairs *const pairs = data;
  const size_t a_tiles = cc_groups(pairs->n_a, CC_TILE_A);
  const int symmetric = !pairs->weight && pairs->a == pairs->b;
  for (size_t task = tasks.first; task < tasks.end; task++) {
    const size_t first = task % a_tiles * CC_TILE_A;
    const size_t from = task / a_tiles * CC_TILE_B;
    const size_t end = cc_min(first + CC_TILE_A, pairs->n_a);
    for (size_t k = symmetric ? cc_max(from, first) : from;
         k < cc_min(from + CC_TILE_B, pairs->n_b); k++) {
      if (end - first == CC_TILE_A) {
        cc_sum_columns(pairs, first, CC_TILE_A, k);
      } else {
        for (size_t i = first; i < end; i++) {
          cc_sum_columns(pairs, i, 1, k);
        }
      }
      if (symmetric && k >= end) {
        for (size_t i = first; i < end; i++) {
          pairs->result[k + i * pairs->n_a] = pairs->result[i + k * pairs->n_a];
        }
      }
    }
  }
}

#endif
