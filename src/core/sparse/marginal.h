/* The marginal posterior of each theta_i: 0 with probability 1 - inclusion_i,
 * and otherwise as in slab_law.h.
 *
 * Results are n by `n_points`, by column. A row whose inclusion probability is
 * NaN repeats that NaN. There is no workspace. */
#ifndef CC_MARGINAL_H
#define CC_MARGINAL_H

#include "../runner.h"
#include "model.h"

typedef struct {
  const cc_estimates *data;
  const double *inclusion;
  size_t n_points;
  double *result;
} cc_marginals;

/* P(theta_i <= at[j]). */
void cc_marginal_cdf(cc_runner *runner, const cc_marginals *marginals,
                     const double *at);

/* The points with the probabilities below[j] and above[j] on their two sides.
 */
void cc_marginal_quantile(cc_runner *runner, const cc_marginals *marginals,
                          const double *below, const double *above);

#endif
