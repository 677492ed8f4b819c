/* The density proportional to phi(z - theta) / (theta^2 + scale^2), integrated
 * on panels that shrink geometrically towards the poles at +-i scale. */
#ifndef CC_CAUCHY_LAW_H
#define CC_CAUCHY_LAW_H

#include "../rng.h"
#include "../runner.h"
#include "../tails.h"
#include "kernel_types.h"

/* Enough for a scale of 1e-100. */
enum { CC_MAX_PANELS = 384 };

typedef struct {
  const cc_kernels *kernels;
  double origin; /* the edges are measured from it */
  cc_cauchy_density density;
  size_t n_panels;
  double total, edge[CC_MAX_PANELS + 1], mass[CC_MAX_PANELS];
} cc_cauchy_law;

void cc_cauchy_law_init(cc_cauchy_law *law, const cc_kernels *kernels, double z,
                        double scale);
cc_tails cc_cauchy_tails(const cc_cauchy_law *law, double theta);
double cc_cauchy_quantile(const cc_cauchy_law *law, cc_tails tails);
double cc_cauchy_draw(const cc_cauchy_law *law, cc_rng *rng);

#endif
