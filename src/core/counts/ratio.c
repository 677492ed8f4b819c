#include "binomial.h"

#include "../root.h"

#include <Rmath.h>

typedef struct {
  cc_binomial data;
  double log_threshold;
} ratio_search;

static cc_tangent shortfall(void *state, double logit) {
  const ratio_search *const search = state;
  const double successes = search->data.successes;
  const double failures = search->data.failures;
  const cc_tails p = cc_from_logit(logit);
  return (cc_tangent){search->log_threshold + successes * log1pexp(-logit) +
                          failures * log1pexp(logit),
                      failures * p.below - successes * p.above};
}

cc_tails cc_ratio_upper(cc_binomial data) {
  if (data.failures == 0) {
    return (cc_tails){1, 0};
  }
  const cc_beta prior = data.prior;
  const double log_predictive =
      lbeta(prior.a + data.successes, prior.b + data.failures);
  const double log_prior = lbeta(prior.a, prior.b);
  const double rounding = 1e-14 * (fabs(log_predictive) + fabs(log_prior));
  ratio_search search = {data, log(data.alpha) + log_predictive - log_prior -
                                   rounding};
  const double mode = log(fmax(data.successes, 1e-30) / data.failures);
  const double width = sqrt(1 / (data.successes + 1) + 1 / data.failures);
  const double start = log((data.successes + 1) / data.failures) + 3 * width;
  const double logit = cc_find_root(
      shortfall, &search, (cc_root_search){mode, 800, start, 1e-10 * width});
  return cc_from_logit(logit + 1e-9 * width);
}
