/* The posterior of the two ends of a density's support.
 *
 * Between the ends, rescaled to [0, 1], the density is proportional to exp(Z).
 * Z is a Brownian motion from a uniform start, reflected into [-bound, bound],
 * and is linear between CC_BOUNDARY_CELLS + 1 knots. The ends have a flat
 * prior. Metropolis steps add hats of every width to the unreflected path, and
 * rescale the two gaps beyond the sample. After the running sums, a sweep takes
 * O(log n) time. */
#ifndef CC_BOUNDARY_H
#define CC_BOUNDARY_H

#include "chains.h"

enum { CC_BOUNDARY_CELLS = 32 };

typedef struct {
  /* The sample is sorted and starts at 0. running[i] sums its first i values.
   */
  const double *x, *running;
  size_t n;
  double bound; /* positive */
  double
      width; /* of the support: at least the sample's range, perhaps infinite */
  int known; /* whether that is the width itself, or a limit on it */
  uint64_t seed;
} cc_boundary;

/* Fills CC_CHAINS * n_draws rows of two columns: the gaps below and above the
 * sample. There is no workspace. */
void cc_boundary_sample(cc_runner *runner, const cc_boundary *model,
                        cc_schedule schedule, double *gaps);

#endif
