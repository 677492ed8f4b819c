/* The fixed shrinkage rules f of risk.h, and their unbiased risk estimates
 * S(z) = (f(z) - z)^2 + 2 f'(z) - 1. */
#ifndef CC_RULE_LANES_H
#define CC_RULE_LANES_H

#include "odds_lanes.h"
#include "slab_lanes.h"

/* What all rules share at one z. Past CC_FAR, each is z -+ CC_RULE_RATE. */
typedef struct {
  cc_real z, mean, variance;
  cc_odds even; /* at prior odds of 1 */
} cc_rule_basis;

typedef struct {
  cc_real shift, risk; /* f(z) - z and S(z) */
} cc_rule_value;

CC_INLINE cc_rule_basis cc_rule_basis_at(cc_real z) {
  const cc_real near = cc_clamp(z, CC_FAR);
  const cc_slab_posterior slab =
      cc_laplace_posterior(near, cc_all(CC_RULE_RATE));
  return (cc_rule_basis){near, cc_where(slab.anchored, near) + slab.offset,
                         slab.variance, cc_from_log_odds(slab.log_factor)};
}

/* A posterior mean has the posterior variance as its derivative. */
CC_INLINE cc_rule_value cc_rule(cc_rule_basis at, double odds) {
  const cc_real signal =
      odds * at.even.slab / (at.even.spike + odds * at.even.slab);
  const cc_real shift = signal * at.mean - at.z;
  const cc_real slope =
      signal * (at.variance + (1 - signal) * at.mean * at.mean);
  return (cc_rule_value){shift, shift * shift + 2 * slope - 1};
}

/* For each rule j of a cc_rule_job, adds S(z) to sums[2 j], and the squared
 * distance of f(z) from the standardised center to sums[2 j + 1]. */
CC_KERNEL void cc_rule_sums(const void *data, cc_range range, double *sums) {
  const cc_rule_job *const job = data;
  cc_real total[2 * CC_MAX_RULES];
  memset(total, 0, 2 * job->n_rules * sizeof(cc_real));
  for (size_t i = range.first; i < range.end; i += CC_LANES) {
    const cc_estimate_lanes in = cc_load_estimates(job->data, i, range.end);
    const cc_rule_basis basis = cc_rule_basis_at(in.x / in.se);
    const cc_real center_shift =
        (cc_load_some(job->center + i, range.end - i, 0) - in.x) / in.se;
    for (size_t j = 0; j < job->n_rules; j++) {
      const cc_rule_value rule = cc_rule(basis, job->odds[j]);
      const cc_real gap = rule.shift - center_shift;
      total[2 * j] += cc_where(in.used, rule.risk);
      total[2 * j + 1] += cc_where(in.used, gap * gap);
    }
  }
  for (size_t j = 0; j < 2 * job->n_rules; j++) {
    sums[j] += cc_total(total[j]);
  }
}

/* Fills the first `n` <= CC_GRID_CAPACITY points. */
CC_KERNEL void cc_fill_rule_grid(double odds, size_t n, cc_rule_grid *grid) {
  for (size_t i = 0; i < n; i++) {
    grid->z[i] = CC_GRID_START + CC_GRID_STEP * (double)i;
  }
  for (size_t i = 0; i < n; i += CC_LANES) {
    const cc_real z = cc_load_some(grid->z + i, n - i, 0);
    const cc_rule_value rule = cc_rule(cc_rule_basis_at(z), odds);
    cc_store_some(grid->rule + i, n - i, z + rule.shift);
    cc_store_some(grid->risk + i, n - i, rule.risk);
  }
}

/* E exp(lambda ((f(Z) - theta)^2 - k S(Z))) for Z ~ N(theta, 1), by the
 * trapezoidal rule on a range of the grid whose ends are multiples of 8. */
CC_KERNEL double cc_rule_mgf(const cc_rule_grid *grid, cc_range range,
                             double theta, cc_risk_weights weights) {
  cc_real sum = cc_all(0);
  for (size_t i = range.first; i < range.end; i += CC_LANES) {
    const cc_real noise = cc_load(grid->z + i) - theta;
    const cc_real error = cc_load(grid->rule + i) - theta;
    const cc_real loss = error * error - weights.k * cc_load(grid->risk + i);
    sum += cc_exp(weights.lambda * loss - 0.5 * noise * noise);
  }
  return cc_total(sum) * CC_GRID_STEP / CC_SQRT_2PI;
}

#endif
