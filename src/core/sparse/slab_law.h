/* The posterior law of one theta_i, given that it comes from the slab, in the
 * units of x. Where se is infinite, this is the slab itself. */
#ifndef CC_SLAB_LAW_H
#define CC_SLAB_LAW_H

#include "cauchy_law.h"
#include "laplace_law.h"
#include "model.h"

typedef struct {
  cc_slab_family family;
  double se;
  union { /* in standard errors */
    cc_laplace_law laplace;
    cc_cauchy_law cauchy;
    struct {
      double mean, sd;
    } normal;
  } as;
} cc_slab_law;

/* Nanoseconds to set up a law and find one quantile. */
static inline double cc_slab_law_cost(const cc_estimates *data) {
  return data->family == CC_CAUCHY ? 600 : 100;
}

/* Coordinate `i` is not missing. */
void cc_slab_law_init(cc_slab_law *law, const cc_kernels *kernels,
                      const cc_estimates *data, size_t i);

cc_tails cc_slab_tails(const cc_slab_law *law, double theta);

/* Both tails are at least 1e-25. */
double cc_slab_quantile(const cc_slab_law *law, cc_tails tails);
double cc_slab_draw(const cc_slab_law *law, cc_rng *rng);

#endif
