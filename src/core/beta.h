/* The Beta law, accurate at both ends and for any shapes. Rmath's pbeta() can
 * warn, so these functions run only on the main thread. */
#ifndef CC_BETA_H
#define CC_BETA_H

#include "tails.h"

typedef struct {
  double a, b;
} cc_beta;

static inline cc_beta cc_swap_shapes(cc_beta law) {
  return (cc_beta){law.b, law.a};
}

/* A probability and its complement, from its log odds. */
cc_tails cc_from_logit(double logit);

/* P(X <= x), for positive shapes; x comes with its complement. */
double cc_beta_below(cc_beta law, cc_tails x);

/* The x, with its complement, that has 0 < `tail` <= 1/2 below it. A shape of 0
 * puts all the mass at that end. */
cc_tails cc_beta_lower(cc_beta law, double tail);

/* The same, with `tail` above it. */
static inline cc_tails cc_beta_upper(cc_beta law, double tail) {
  return cc_mirror(cc_beta_lower(cc_swap_shapes(law), tail));
}

#endif
