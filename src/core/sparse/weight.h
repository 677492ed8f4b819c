/* Inclusion probabilities when each coordinate is a signal with probability
 * w ~ Beta(a, b).
 *
 * The posterior of w is proportional to
 *   w^(a - 1) (1 - w)^(b - 1) prod(1 - w + w factor_i),
 * and given w the coordinates are independent. The trapezoidal rule in u, where
 * logit(w) = mode + width * 4 sinh(u / 4), halves its step until it agrees with
 * itself. That takes O(n) time and no workspace, for an error below 1e-10. */
#ifndef CC_WEIGHT_H
#define CC_WEIGHT_H

#include "../beta.h"
#include "../runner.h"
#include "../status.h"
#include "model.h"

/* Sets n values of `inclusion`, with 0 for unused coordinates. Both shapes lie
 * between 1e-12 and 1e15. */
cc_status cc_beta_inclusion(cc_runner *runner, const cc_evidence *evidence,
                            cc_beta prior, double *inclusion);

#endif
