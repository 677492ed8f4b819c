#include "laplace_law.h"

#include "../root.h"
#include "../simd/mills.h"

/* Past a deep cut, a normal quantile less the cut would lose digits. */
static int is_deep(double cut) { return cut > 8; }

static cc_laplace_side side_beyond(double cut) {
  if (is_deep(cut)) {
    return (cc_laplace_side){.cut = cut, .mills = cc_normal_tail(cut).mills};
  }
  const cc_tails at_cut = cc_normal_tails(cut);
  return (cc_laplace_side){cut, at_cut.above * CC_SQRT_2PI * exp(cut * cut / 2),
                           at_cut};
}

void cc_laplace_law_init(cc_laplace_law *law, double z, double rate) {
  law->negative = side_beyond(rate + z);
  law->positive = side_beyond(rate - z);
  law->at_zero =
      (cc_tails){1 / (1 + law->positive.mills / law->negative.mills),
                 1 / (1 + law->negative.mills / law->positive.mills)};
}

/* -log P(excess > y) for a deep cut, and its slope. */
static cc_tangent total_hazard(const cc_laplace_side *side, double y) {
  const double mills = cc_normal_tail(side->cut + y).mills;
  return (cc_tangent){y * (side->cut + y / 2) - log(mills / side->mills),
                      1 / mills};
}

static cc_tails excess_tails(const cc_laplace_side *side, double y) {
  if (is_deep(side->cut)) {
    const double hazard = total_hazard(side, y).value;
    return (cc_tails){-expm1(-hazard), exp(-hazard)};
  }
  const cc_tails at_y = cc_normal_tails(side->cut + y);
  return (cc_tails){cc_mass_between(side->at_cut, at_y) / side->at_cut.above,
                    at_y.above / side->at_cut.above};
}

typedef struct {
  const cc_laplace_side *side;
  double hazard;
} hazard_target;

static cc_tangent hazard_gap(void *state, double y) {
  const hazard_target *const target = state;
  const cc_tangent at = total_hazard(target->side, y);
  return (cc_tangent){at.value - target->hazard, at.slope};
}

static double excess_quantile(const cc_laplace_side *side, cc_tails tails) {
  if (is_deep(side->cut)) {
    hazard_target target = {side, -log(fmin(tails.above, 1))};
    const double most = target.hazard * side->mills;
    return cc_find_root(hazard_gap, &target,
                        (cc_root_search){0, most, most, 1e-8 * side->mills});
  }
  const cc_tails at_cut = side->at_cut;
  const cc_tails normal = {at_cut.below + tails.below * at_cut.above,
                           tails.above * at_cut.above};
  return fmax(0, cc_normal_quantile(normal) - side->cut);
}

/* Each of the next two works on the positive side, and is mirrored for the
 * negative one. */
static cc_tails side_tails(const cc_laplace_side *side, cc_tails at_zero,
                           double y) {
  const cc_tails excess = excess_tails(side, y);
  return (cc_tails){at_zero.below + at_zero.above * excess.below,
                    at_zero.above * excess.above};
}

static double side_quantile(const cc_laplace_side *side, cc_tails at_zero,
                            cc_tails tails) {
  return excess_quantile(
      side, (cc_tails){cc_mass_between(at_zero, tails) / at_zero.above,
                       tails.above / at_zero.above});
}

cc_tails cc_laplace_tails(const cc_laplace_law *law, double theta) {
  if (theta == 0) {
    return law->at_zero;
  }
  return theta > 0 ? side_tails(&law->positive, law->at_zero, theta)
                   : cc_mirror(side_tails(&law->negative,
                                          cc_mirror(law->at_zero), -theta));
}

double cc_laplace_quantile(const cc_laplace_law *law, cc_tails tails) {
  return cc_mass_between(law->at_zero, tails) >= 0
             ? side_quantile(&law->positive, law->at_zero, tails)
             : -side_quantile(&law->negative, cc_mirror(law->at_zero),
                              cc_mirror(tails));
}
