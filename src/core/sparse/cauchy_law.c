#include "cauchy_law.h"

#include "../root.h"
#include "../simd/kernels.h"

#include <math.h>

static const double MAX_WIDTH = 3;
/* The normal factor leaves under 1e-32 beyond this distance from z. */
static const double REACH = 12;
/* From this |z| on, the poles hold no mass, however small the scale. */
static const double CLEAR_OF_POLES = 28;

/* Appends edges from the last one, which is 0, until they pass `reach`. */
static void add_edges(cc_cauchy_law *law, double first_width, double reach) {
  double edge = 0;
  while (edge < reach) {
    edge += fmin(edge > 0 ? 3 * edge : first_width, MAX_WIDTH);
    law->edge[++law->n_panels] = edge;
  }
}

/* Turns edges 0 < a < b into -b < -a < 0. */
static void mirror_edges(cc_cauchy_law *law) {
  for (size_t i = 0, j = law->n_panels; i <= j && j > 0; i++, j--) {
    const double edge = law->edge[i];
    law->edge[i] = -law->edge[j];
    law->edge[j] = -edge;
  }
}

static double mass_between(const cc_cauchy_law *law, double from, double to) {
  return law->kernels->cauchy_mass(law->density, from, to);
}

void cc_cauchy_law_init(cc_cauchy_law *law, const cc_kernels *kernels, double z,
                        double scale) {
  const int clear = fabs(z) >= CLEAR_OF_POLES;
  law->kernels = kernels;
  law->origin = clear ? z : 0;
  const double peak = z - law->origin;
  law->density =
      (cc_cauchy_density){peak, -fmax(-1e100, fmin(law->origin, 1e100)), scale};
  const double first_width = clear ? MAX_WIDTH : 1.5 * scale;
  law->n_panels = 0;
  law->edge[0] = 0;
  add_edges(law, first_width, REACH + fmax(0, -peak));
  mirror_edges(law);
  add_edges(law, first_width, REACH + fmax(0, peak));
  law->total = 0;
  for (size_t i = 0; i < law->n_panels; i++) {
    law->mass[i] = mass_between(law, law->edge[i], law->edge[i + 1]);
    law->total += law->mass[i];
  }
}

cc_tails cc_cauchy_tails(const cc_cauchy_law *law, double theta) {
  const double y = theta - law->origin;
  cc_tails mass = {0, 0};
  for (size_t i = 0; i < law->n_panels; i++) {
    if (law->edge[i + 1] <= y) {
      mass.below += law->mass[i];
    } else if (law->edge[i] >= y) {
      mass.above += law->mass[i];
    } else {
      mass.below += mass_between(law, law->edge[i], y);
      mass.above += mass_between(law, y, law->edge[i + 1]);
    }
  }
  const double total = mass.below + mass.above;
  return (cc_tails){mass.below / total, mass.above / total};
}

/* A search within one panel, from the edge that faces the smaller tail. */
typedef struct {
  const cc_cauchy_law *law;
  double edge, direction, outside, target;
} panel_search;

/* The density, relative to the normal factor's value at `reference`. */
static double density_at(cc_cauchy_density f, double y, double reference) {
  return exp((reference - y) * (reference + y - 2 * f.peak) / 2) /
         ((y - f.pole) * (y - f.pole) + f.scale * f.scale);
}

/* On the log scale, where a normal tail is nearly straight. */
static cc_tangent tail_gap(void *state, double distance) {
  const panel_search *const search = state;
  const cc_cauchy_density f = search->law->density;
  const double y = search->edge + search->direction * distance;
  const double tail =
      search->outside + fabs(mass_between(search->law, search->edge, y));
  return (cc_tangent){log(tail / search->target),
                      density_at(f, y, f.peak) / tail};
}

double cc_cauchy_quantile(const cc_cauchy_law *law, cc_tails tails) {
  const int upwards = tails.below < tails.above;
  panel_search search = {.law = law,
                         .direction = upwards ? 1 : -1,
                         .target = fmin(tails.below, tails.above) * law->total};
  size_t panel = upwards ? 0 : law->n_panels - 1;
  while (search.outside + law->mass[panel] < search.target) {
    search.outside += law->mass[panel];
    panel = upwards ? panel + 1 : panel - 1;
  }
  search.edge = law->edge[upwards ? panel : panel + 1];
  const double width = law->edge[panel + 1] - law->edge[panel];
  const double start =
      width *
      sqrt(fmin(1, (search.target - search.outside) / law->mass[panel]));
  const double distance = cc_find_root(
      tail_gap, &search, (cc_root_search){0, width, start, 1e-7 * width});
  return law->origin + (search.edge + search.direction * distance);
}

/* Picks a panel by its mass, and then a point by rejection. */
double cc_cauchy_draw(const cc_cauchy_law *law, cc_rng *rng) {
  size_t panel = 0;
  double left = cc_rng_uniform(rng) * law->total;
  while (panel + 1 < law->n_panels && left > law->mass[panel]) {
    left -= law->mass[panel++];
  }
  const cc_cauchy_density f = law->density;
  const double from = law->edge[panel];
  const double to = law->edge[panel + 1];
  const double by_peak = fmax(from, fmin(f.peak, to));
  const double by_pole = fmax(from, fmin(f.pole, to));
  const double most = density_at(f, by_pole, by_pole);
  for (;;) {
    const double y = from + (to - from) * cc_rng_uniform(rng);
    if (!(cc_rng_uniform(rng) * most > density_at(f, y, by_peak))) {
      return law->origin + y;
    }
  }
}
