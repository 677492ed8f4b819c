/* The posterior spread of the squared distance D = |(theta - mean) / se|^2.
 *
 * Given the set of signals, the mean of D is a constant plus the sum of a
 * `gain` for each signal. Its variance is therefore the mean of the variance
 * given that set, `within`, plus the variance of that sum. Unused coordinates
 * add nothing. There is no workspace. */
#ifndef CC_SPREAD_H
#define CC_SPREAD_H

#include "../runner.h"
#include "model.h"

enum { CC_SPREAD_MEAN, CC_SPREAD_WITHIN, CC_SPREAD_SUMS };

/* Sets the CC_SPREAD_SUMS and n gains, which are 0 where the outcome is sure.
 */
void cc_distance_spread(cc_runner *runner, const cc_estimates *data,
                        const double *inclusion, double *sums, double *gain);

#endif
