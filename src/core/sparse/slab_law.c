#include "slab_law.h"

#include "slab_lanes.h"

void cc_slab_law_init(cc_slab_law *law, const cc_kernels *kernels,
                      const cc_estimates *data, size_t i) {
  law->family = data->family;
  law->se = cc_se(data, i);
  const double z = data->x[i] / law->se;
  if (isinf(law->se)) {
    /* So wide a likelihood leaves the slab as it is, to all digits. */
    law->se = 1e40 * (data->family == CC_LAPLACE ? 1 / data->slab : data->slab);
  }
  const double slab = cc_standard_slab(data, law->se);
  switch (law->family) {
  case CC_LAPLACE:
    cc_laplace_law_init(&law->as.laplace, z, slab);
    break;
  case CC_CAUCHY:
    cc_cauchy_law_init(&law->as.cauchy, kernels, z, slab);
    break;
  case CC_NORMAL: {
    const cc_slab_posterior posterior = cc_normal_posterior(z, slab);
    law->as.normal.mean = cc_where(posterior.anchored, z) + posterior.offset;
    law->as.normal.sd = sqrt(posterior.variance);
  }
  }
}

cc_tails cc_slab_tails(const cc_slab_law *law, double theta) {
  const double standard = theta / law->se;
  if (isinf(standard)) {
    return cc_normal_tails(standard);
  }
  switch (law->family) {
  case CC_LAPLACE:
    return cc_laplace_tails(&law->as.laplace, standard);
  case CC_CAUCHY:
    return cc_cauchy_tails(&law->as.cauchy, standard);
  default:
    return cc_normal_tails((standard - law->as.normal.mean) /
                           law->as.normal.sd);
  }
}

double cc_slab_quantile(const cc_slab_law *law, cc_tails tails) {
  switch (law->family) {
  case CC_LAPLACE:
    return law->se * cc_laplace_quantile(&law->as.laplace, tails);
  case CC_CAUCHY:
    return law->se * cc_cauchy_quantile(&law->as.cauchy, tails);
  default:
    return law->se * (law->as.normal.mean +
                      law->as.normal.sd * cc_normal_quantile(tails));
  }
}

double cc_slab_draw(const cc_slab_law *law, cc_rng *rng) {
  if (law->family == CC_CAUCHY) {
    return law->se * cc_cauchy_draw(&law->as.cauchy, rng);
  }
  const double u = cc_rng_uniform(rng);
  return cc_slab_quantile(law, (cc_tails){u, 1 - u});
}
