/* For each column i of `a` and column k of `b`, a sum over their rows j of
 * weight[j, i] * f(a[j, i] - b[j, k]). A term of weight 0 is 0, even where f is
 * not finite. A sum of powers may have no weights, and is then symmetric if `a`
 * is `b`. The result has a row for each i, and is stored by column. */
#ifndef CC_PAIRS_H
#define CC_PAIRS_H

#include "sizes.h"

typedef enum {
  CC_DIFFERENCE, /* f(x) = x */
  CC_POWER,      /* f(x) = |x|^power */
  CC_LOG_SUM     /* f(x) = exp(x), and the result is the sum's logarithm */
} cc_pair_kind;

typedef struct {
  cc_pair_kind kind;
  double power;
  const double *weight, *a, *b;
  size_t n_rows, n_a, n_b;
  double *result;
} cc_pairs;

/* One task pairs this many columns of `a` and of `b`. */
enum { CC_TILE_A = 4, CC_TILE_B = 32 };

static inline size_t cc_pair_tasks(const cc_pairs *pairs) {
  return cc_groups(pairs->n_a, CC_TILE_A) * cc_groups(pairs->n_b, CC_TILE_B);
}

#endif
