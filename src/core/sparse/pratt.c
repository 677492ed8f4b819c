#include "pratt.h"

#include "../root.h"
#include "../tails.h"
#include "odds_lanes.h"
#include "slab_lanes.h"

#include <float.h>

enum { KNOTS_PER_UNIT = 8, MAX_REACH = 32 };

/* The upper limit less z, as a cubic in the position between two knots. It is
 * constant beyond +-reach, where the spike no longer shows in m. */
typedef struct {
  double reach, margin;
  double cubic[2 * MAX_REACH * KNOTS_PER_UNIT + 1][4];
} spline;

static cc_tangent psi(double z) {
  const cc_slab_posterior slab = cc_laplace_posterior(z, 0.5);
  const cc_odds odds = cc_from_log_odds(slab.log_factor);
  return (cc_tangent){slab.log_factor - log(odds.slab),
                      odds.slab * (cc_where(slab.anchored, z) + slab.offset)};
}

/* The search for the acceptance interval that starts at `l`. */
typedef struct {
  double alpha, l;
  cc_tangent psi_l;
  double width;     /* u - l, which also starts the next search */
  cc_tangent limit; /* theta - l, and its slope in l */
} acceptance;

static cc_tangent log_alpha_gap(void *state, double width) {
  acceptance *const search = state;
  const double u = search->l + width;
  const cc_tangent psi_u = psi(u);
  const double theta = (psi_u.value - search->psi_l.value) / width;
  const double by_l = (theta - search->psi_l.slope) / width;
  const double by_u = (psi_u.slope - theta) / width;
  const double below = search->l - theta;
  const double above = u - theta;
  const double phi_l = exp(-below * below / 2) / CC_SQRT_2PI;
  const double phi_u = exp(-above * above / 2) / CC_SQRT_2PI;
  const double rejected =
      cc_normal_tails(below).below + cc_normal_tails(above).above;
  const double fall = phi_l * by_u + phi_u * (1 - by_u);
  search->limit =
      (cc_tangent){-below, (phi_u * by_l + phi_l * by_u) / fall - 1};
  return (cc_tangent){log(search->alpha / rejected), fall / rejected};
}

static cc_tangent exact_limit(acceptance *search, double z) {
  search->l = z;
  search->psi_l = psi(z);
  search->width = cc_find_root(
      log_alpha_gap, search, (cc_root_search){1e-4, 60, search->width, 1e-10});
  return search->limit;
}

static double cubic_at(const double *c, double t) {
  return c[0] + t * (c[1] + t * (c[2] + t * c[3]));
}

static void build(spline *table, double alpha) {
  const double step = 1.0 / KNOTS_PER_UNIT;
  const double half_width = cc_normal_quantile((cc_tails){1, alpha / 2});
  table->reach = ceil(9 + 2 * half_width);
  const size_t n = (size_t)(2 * table->reach * KNOTS_PER_UNIT);
  acceptance search = {.alpha = alpha, .width = 2 * half_width};
  cc_tangent left = exact_limit(&search, -table->reach);
  double error = 0;
  for (size_t k = 0; k <= n; k++) {
    const double z = (double)k * step - table->reach;
    const double middle = exact_limit(&search, z + step / 2).value;
    const cc_tangent right = exact_limit(&search, z + step);
    const double rise = right.value - left.value;
    double *const c = table->cubic[k];
    c[0] = left.value;
    c[1] = step * left.slope;
    c[2] = 3 * rise - step * (2 * left.slope + right.slope);
    c[3] = step * (left.slope + right.slope) - 2 * rise;
    error = fmax(error, fabs(cubic_at(c, 0.5) - middle));
    left = right;
  }
  table->margin = 4 * error + 1e-8;
}

static double limit_above(const spline *table, double z) {
  const double position =
      (cc_clamp(z, table->reach) + table->reach) * KNOTS_PER_UNIT;
  const int knot = (int)position;
  return cubic_at(table->cubic[knot], position - knot) + table->margin;
}

typedef struct {
  const spline *table;
  const cc_estimates *data;
  double missing;
  double *lower, *upper;
} interval_job;

static void look_up(const void *data, cc_range rows) {
  const interval_job *const job = data;
  for (size_t i = rows.first; i < rows.end; i++) {
    const double x = job->data->x[i];
    const double se = cc_se(job->data, i);
    const double z = x / se;
    if (isnan(z)) {
      job->lower[i] = job->upper[i] = job->missing;
    } else if (isinf(se)) {
      job->lower[i] = -INFINITY;
      job->upper[i] = INFINITY;
    } else {
      const double rounding = 2 * DBL_EPSILON * fabs(x);
      job->lower[i] = x - (se * limit_above(job->table, -z) + rounding);
      job->upper[i] = x + (se * limit_above(job->table, z) + rounding);
    }
  }
}

void cc_pratt_intervals(cc_runner *runner, const cc_estimates *data,
                        double alpha, double missing, double *lower,
                        double *upper) {
  spline table;
  /* A lower level would lose digits in the chord; covering more is safe. */
  build(&table, fmin(alpha, 0.99));
  cc_for_each(runner, data->n, 5, look_up,
              &(interval_job){&table, data, missing, lower, upper});
}
