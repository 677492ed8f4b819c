#include "beta.h"

#include "root.h"

#include <Rmath.h>

/* Beyond these log odds, a probability is subnormal. */
static const double MAX_LOGIT = 705;

cc_tails cc_from_logit(double logit) {
  const double ratio = exp(-fabs(logit));
  const cc_tails x = {ratio / (1 + ratio), 1 / (1 + ratio)};
  return logit < 0 ? x : cc_mirror(x);
}

double cc_beta_below(cc_beta law, cc_tails x) {
  return x.below < 0.5 ? pbeta(x.below, law.a, law.b, 1, 0)
                       : pbeta(x.above, law.b, law.a, 0, 0);
}

typedef struct {
  cc_beta law;
  double tail, log_beta;
} quantile_search;

/* In the log odds the log of the distribution function is concave. */
static cc_tangent log_tail_gap(void *state, double logit) {
  const quantile_search *const search = state;
  const cc_tails x = cc_from_logit(logit);
  const double below = cc_beta_below(search->law, x);
  const double log_larger = -log1p(exp(-fabs(logit)));
  const double log_density =
      (search->law.a + search->law.b) * log_larger +
      logit * (logit < 0 ? search->law.a : -search->law.b) - search->log_beta;
  return (cc_tangent){log(below / search->tail), exp(log_density) / below};
}

/* Cornish and Fisher's expansion, or for a small shape the leading power. */
static double first_guess(const quantile_search *search) {
  const cc_beta law = search->law;
  if (law.a < 1) {
    return (log(search->tail * law.a) + search->log_beta) / law.a;
  }
  if (law.b < 1) {
    return -(log1p(-search->tail) + log(law.b) + search->log_beta) / law.b;
  }
  const double a = 1 / (law.a - 0.5);
  const double b = 1 / (law.b - 0.5);
  const double z = qnorm(search->tail, 0, 1, 1, 0);
  return log(b / a) + z * sqrt(a + b) + (b - a) * (z * z - 1) / 6;
}

cc_tails cc_beta_lower(cc_beta law, double tail) {
  if (law.a == 0 || law.b == 0) {
    return (cc_tails){law.a > 0, law.a == 0};
  }
  quantile_search search = {law, tail, lbeta(law.a, law.b)};
  const double start = fmax(-MAX_LOGIT, fmin(first_guess(&search), MAX_LOGIT));
  const double width = fmin(1, sqrt(1 / law.a + 1 / law.b));
  const double logit = cc_find_root(
      log_tail_gap, &search,
      (cc_root_search){-MAX_LOGIT, MAX_LOGIT, start, 1e-6 * width});
  return cc_from_logit(fabs(logit) > MAX_LOGIT - 1 ? logit * INFINITY : logit);
}
