#include "risk.h"

#include "../simd/kernels.h"

#include <math.h>

/* c(theta) is smoothed by a unit normal, so this step finds every hump. */
static const double THETA_STEP = 0.25;
enum { REFINEMENTS = 4 };

typedef struct {
  const cc_kernels *kernels;
  cc_risk_weights weights;
  double reach; /* of the integrand, either side of theta */
  cc_rule_grid grid;
} cgf;

/* The last multiple of 8 on the grid at or before `z`. */
static size_t grid_index(double z) {
  return (size_t)((z - CC_GRID_START) / CC_GRID_STEP) / 8 * 8;
}

/* The range always includes 0, near which the rule errs by all of theta. */
static double cgf_at(const cgf *c, double theta) {
  const cc_range range = {
      grid_index(fmax(CC_GRID_START, fmin(0, theta - c->reach))),
      grid_index(theta + c->reach) + 8, 0};
  return log(c->kernels->rule_mgf(&c->grid, range, theta, c->weights));
}

/* Climbs by parabolas through ever closer points, from a grid point that is no
 * lower than its neighbours. */
static double hump_top(const cgf *c, double theta) {
  double top = cgf_at(c, theta);
  double step = THETA_STEP;
  for (int i = 0; i < REFINEMENTS; i++) {
    const double left = cgf_at(c, fabs(theta - step));
    const double right = cgf_at(c, theta + step);
    const double bend = 2 * top - left - right;
    const double move = bend > 0 ? (right - left) / (2 * bend) : 0;
    const double next = fabs(theta + step * fmax(-1, fmin(move, 1)));
    const double value = cgf_at(c, next);
    if (value > top) {
      top = value;
      theta = next;
    }
    step /= 8;
  }
  return top;
}

/* Far from 0, f(z) = z - rate and S = rate^2 + 1. */
static double cgf_at_infinity(cc_risk_weights w) {
  const double rate_sq = CC_RULE_RATE * CC_RULE_RATE;
  return -log1p(-2 * w.lambda) / 2 + w.lambda * rate_sq / (1 - 2 * w.lambda) -
         w.k * w.lambda * (rate_sq + 1);
}

/* Allows for the error of the quadrature and of the climb. */
static double rounded_up(double value) {
  return value + 1e-7 * fabs(value) + 1e-11;
}

cc_risk_constants cc_risk_cgf(const cc_kernels *kernels, double odds,
                              cc_risk_weights weights) {
  const double flatness = 1 - 2 * weights.lambda;
  /* The rule leaves 0 near |z| = threshold, which hurts most at a theta near
   * threshold / flatness. Well past that, c only settles to its limit. */
  const double threshold = CC_RULE_RATE + sqrt(2 * log1p(2 / odds));
  const double farthest = fmax(24, (threshold + 4) / flatness + 8);
  cgf c;
  c.kernels = kernels;
  c.weights = weights;
  c.reach = sqrt(80 / flatness);
  kernels->rule_grid(odds, grid_index(farthest + 1 + c.reach) + 8, &c.grid);

  const double at_zero = cgf_at(&c, 0);
  double supremum = cgf_at_infinity(weights);
  double before = -INFINITY; /* c is even */
  double here = at_zero;
  for (int i = 0; i * THETA_STEP < farthest; i++) {
    const double after = cgf_at(&c, (i + 1) * THETA_STEP);
    const int is_hump =
        here >= fmax(before, after) && here > fmin(before, after) + 1e-13;
    supremum = fmax(supremum, is_hump ? hump_top(&c, i * THETA_STEP) : here);
    before = here;
    here = after;
  }
  return (cc_risk_constants){rounded_up(at_zero), rounded_up(supremum)};
}

void cc_risk_sums(cc_runner *runner, const cc_rule_job *rules, double *sums) {
  cc_sum_over(runner, rules->data->n, 15, runner->kernels->rule_sums, rules,
              2 * rules->n_rules, sums);
}
