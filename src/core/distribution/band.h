/* Bounds that hold together for all order statistics of n uniforms.
 *
 * Each routine sets n rising lower bounds. The upper bound on the i-th is 1
 * less the lower bound on the (n + 1 - i)-th. */
#ifndef CC_BAND_H
#define CC_BAND_H

#include "../runner.h"
#include "../status.h"

/* Every order statistic gets the same small level, the largest (to within 1% of
 * alpha) that the exact boundary-crossing recursion allows. Takes O(n^1.5) time
 * on the main thread, and a workspace of 2 (n + 1) doubles. For alpha >= 1e-8.
 */
cc_status cc_exact_band(cc_runner *runner, size_t n, double alpha,
                        double *lower, double *workspace);

/* About 7% wider, in O(n) time and no workspace. With N(t) uniforms below t,
 * (1 + s / t)^N(t) / (1 + s)^n is a reverse martingale of mean 1; Ville's
 * inequality is applied to both sides for s = 1 / n, 3 / n, 9 / n, ... */
void cc_martingale_band(cc_runner *runner, size_t n, double alpha,
                        double *lower);

#endif
