/* Sparse normal means: x_i = theta_i + se_i e_i, where theta_i is 0 or comes
 * from the slab. Below, z_i = x_i / se_i, and the log factor of a coordinate is
 * the logarithm of the slab's marginal density at x_i over the spike's.
 *
 * A coordinate is *used* unless it is missing (NaN) or its se is infinite. An
 * unused one has the log factor -Inf, which leaves it out of every product. */
#ifndef CC_SPARSE_MODEL_H
#define CC_SPARSE_MODEL_H

#include <stddef.h>

typedef enum { CC_LAPLACE, CC_CAUCHY, CC_NORMAL } cc_slab_family;

/* Where a coordinate is used, z is finite, and the slab's width lies within a
 * factor 1e100 of se. */
typedef struct {
  const double *x, *se;
  size_t n;
  size_t se_stride; /* 0 if all share one standard error, else 1 */
  cc_slab_family family;
  double slab; /* the rate, scale or sd, in the units of x */
} cc_estimates;

/* What the data say about the set of signals. */
typedef struct {
  const double *log_factor; /* may hold +Inf */
  size_t n, n_used;
  double least, largest; /* of 0 and the used coordinates' log factors */
} cc_evidence;

static inline double cc_se(const cc_estimates *data, size_t i) {
  return data->se[i * data->se_stride];
}

#endif
