/* The parts of the proved ball.
 *
 * Take a fixed rule f with the unbiased risk estimate S, and put
 *   c(theta) = log E exp(lambda ((f(Z) - theta)^2 - k S(Z))), Z ~ N(theta, 1).
 * For independent errors, Markov's inequality gives, with probability 1 -
 * alpha, |f(z) - theta|^2 <= k sum S(z_i) + (sum c(theta_i) + log(1 / alpha)) /
 * lambda. The rules are those of kernel_types.h. Nothing here needs a
 * workspace. */
#ifndef CC_RISK_H
#define CC_RISK_H

#include "../runner.h"
#include "kernel_types.h"

typedef struct {
  double at_zero, supremum;
} cc_risk_constants;

/* Upper bounds on c(0) and on c everywhere, for 1e-12 <= odds <= 10,
 * 0 < lambda <= 0.4 and 0 <= k <= 2. */
cc_risk_constants cc_risk_cgf(const cc_kernels *kernels, double odds,
                              cc_risk_weights weights);

/* Sets 2 values for each rule: sum S(z_i), and |f(z) - center / se|^2. */
void cc_risk_sums(cc_runner *runner, const cc_rule_job *rules, double *sums);

#endif
