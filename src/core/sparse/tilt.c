#include "tilt.h"

#include "../root.h"
#include "../simd/kernels.h"

#include <math.h>

cc_tilted cc_tilt_by(cc_runner *runner, const cc_evidence *evidence,
                     double tilt) {
  const cc_odds_job job = {.log_factor = evidence->log_factor, .tilt = tilt};
  double sums[CC_TILT_SUMS];
  cc_sum_over(runner, evidence->n, 2, runner->kernels->tilt_sums, &job,
              CC_TILT_SUMS, sums);
  return (cc_tilted){tilt, sums[CC_LIKELY], sums[CC_EXCESS], sums[CC_VARIANCE],
                     sums[CC_REST]};
}

int cc_is_centered(cc_tilted law, double size) {
  return fabs(law.likely - size + law.excess) <=
         fmax(0.5, sqrt(law.variance) / 2);
}

typedef struct {
  cc_runner *runner;
  const cc_evidence *evidence;
  double size;
  cc_tilted law;
} centering;

/* The search runs over x, with tilt = LINEAR sinh(x): Newton's steps see the
 * usual tilts undistorted, and bisection crosses huge ones quickly. */
static const double LINEAR = 32;

static double position_of(double tilt) { return asinh(tilt / LINEAR); }

/* Compares the mean with the size as log odds, nearly linear in the tilt. */
static cc_tangent off_center(void *state, double x) {
  centering *const search = state;
  const cc_tilted law =
      cc_tilt_by(search->runner, search->evidence, LINEAR * sinh(x));
  search->law = law;
  if (cc_is_centered(law, search->size)) {
    return (cc_tangent){0, 1};
  }
  const double n = (double)search->evidence->n_used;
  const double target = fmin(fmax(search->size, 0.25), n - 0.25);
  const double signals = law.likely + law.excess;
  const double zeros = n - law.likely - law.excess;
  return (cc_tangent){log(signals / zeros) - log(target / (n - target)),
                      law.variance * (1 / signals + 1 / zeros) * LINEAR *
                          cosh(x)};
}

cc_tilted cc_center_on(cc_runner *runner, const cc_evidence *evidence,
                       double size, double start) {
  centering search = {.runner = runner, .evidence = evidence, .size = size};
  /* These tilts leave under 1e-9 of a signal, and of a zero. */
  const double lowest = -fmin(1.01 * evidence->largest + 50, 1e290);
  const double highest = 50 - evidence->least;
  cc_find_root(off_center, &search,
               (cc_root_search){position_of(lowest), position_of(highest),
                                position_of(start), 0});
  return search.law;
}
