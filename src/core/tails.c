#include "tails.h"

#include <Rmath.h>

cc_tails cc_normal_tails(double z) {
  if (isinf(z)) {
    return (cc_tails){z > 0, z < 0};
  }
  cc_tails tails;
  pnorm_both(z, &tails.below, &tails.above, 2, 0);
  return tails;
}

double cc_normal_quantile(cc_tails tails) {
  const int lower = tails.below < tails.above;
  return qnorm(fmax(0, lower ? tails.below : tails.above), 0, 1, lower, 0);
}
