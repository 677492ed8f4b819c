#include "variates.h"

/* Stacks layers of equal area under exp(-x^power / power), from a base that
 * ends at `edge` and has `tail` beyond it. */
static void stack_layers(cc_ziggurat *table, int power, double edge,
                         double tail) {
  table->width[1] = edge;
  table->height[0] = 0;
  table->height[1] = exp(-pow(edge, power) / power);
  const double area = edge * table->height[1] + tail;
  table->width[0] = area / table->height[1];
  for (int layer = 2; layer < CC_LAYERS; layer++) {
    table->height[layer] =
        table->height[layer - 1] + area / table->width[layer - 1];
    const double depth = -power * log(table->height[layer]);
    table->width[layer] = power == 2 ? sqrt(depth) : depth;
  }
  table->width[CC_LAYERS] = 0;
  table->height[CC_LAYERS] = 1;
}

void cc_variates_init(cc_variates *tables) {
  /* With these edges the top layer ends at the mode. */
  const double normal_edge = 3.6541528853610088;
  const double exponential_edge = 7.69711747013104972;
  const double sqrt_2pi = 2.50662827463100050242;
  stack_layers(&tables->normal, 2, normal_edge,
               sqrt_2pi * cc_normal_tails(normal_edge).above);
  stack_layers(&tables->exponential, 1, exponential_edge,
               exp(-exponential_edge));
}

static int is_under(const cc_ziggurat *table, uint64_t layer, double density,
                    cc_rng *rng) {
  const double gap = table->height[layer + 1] - table->height[layer];
  return table->height[layer] + cc_rng_uniform(rng) * gap < density;
}

/* A rejected point is replaced by inversion, which is exact and rarely needed.
 */

double cc_finish_exponential(const cc_variates *tables, uint64_t layer,
                             double x, cc_rng *rng) {
  const cc_ziggurat *const table = &tables->exponential;
  if (layer > 0 && is_under(table, layer, exp(-x), rng)) {
    return x;
  }
  return (layer == 0 ? table->width[1] : 0) - log(cc_rng_uniform(rng));
}

double cc_finish_normal(const cc_variates *tables, uint64_t layer, double x,
                        cc_rng *rng) {
  const cc_ziggurat *const table = &tables->normal;
  if (layer > 0 && is_under(table, layer, exp(-x * x / 2), rng)) {
    return x;
  }
  const double beyond =
      layer == 0 ? cc_normal_tails(table->width[1]).above : 0.5;
  return copysign(
      cc_normal_quantile((cc_tails){1, beyond * cc_rng_uniform(rng)}), x);
}

/* The middle one of n uniforms settles half of the trials. Once few of one
 * outcome are expected, they are counted by their geometric waiting times. */
double cc_binomial_variate(const cc_variates *tables, double n, double p,
                           cc_rng *rng) {
  double successes = 0;
  while (n * fmin(p, 1 - p) > 12) {
    const double rank = floor((n + 1) / 2);
    const cc_tails middle = cc_beta_variate(tables, cc_gamma_law_of(rank),
                                            cc_gamma_law_of(n + 1 - rank), rng);
    const int within = middle.below <= p;
    successes += within ? rank : 0;
    n = within ? n - rank : rank - 1;
    p = within ? (p - middle.below) / middle.above : p / middle.below;
  }
  const double rate = -log1p(-fmax(0, fmin(p, 1 - p)));
  double rare = -1;
  double trials = 0;
  while (trials <= n) {
    trials +=
        rate > 0 ? floor(cc_exponential(tables, rng) / rate) + 1 : INFINITY;
    rare++;
  }
  return successes + (p < 0.5 ? rare : n - rare);
}
