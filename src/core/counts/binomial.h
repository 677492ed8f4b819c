/* Intervals for a probability, from successes and failures. These call pbeta(),
 * so they run on the main thread. None needs a workspace. */
#ifndef CC_BINOMIAL_H
#define CC_BINOMIAL_H

#include "../beta.h"

typedef struct {
  double successes, failures; /* whole numbers, at most 1e12 together */
  cc_beta prior;              /* both shapes positive */
  double alpha;
} cc_binomial;

/* Each gives an upper limit with its complement, rounded outwards. For the
 * lower limit, swap successes with failures and take the complement. */
typedef cc_tails (*cc_upper_limit)(cc_binomial data);

/* The minimal enlargement of the equal-tailed credible interval.
 *
 * Measure probabilities as angles, arcsin(sqrt(p)), and let [l_y, u_y] be the
 * credible interval at y successes. Keep p if, under p, the interval lies at
 * least as far from p as the observed one with probability above alpha. Above
 * u_x, with t_y = (l_y + u_x) / 2, that p-value on (t_(y - 1), t_y] is
 * P(X <= x) + P(X >= y). It is quasi-convex on each piece but not monotone
 * across them, so every later piece is ruled out, in blocks. */
cc_tails cc_minimal_upper(cc_binomial data);

/* The p whose likelihood is at least alpha times the prior predictive. By
 * Ville's inequality they cover at any stopping time. */
cc_tails cc_ratio_upper(cc_binomial data);

#endif
