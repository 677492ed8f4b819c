/* A split takes a lighter part off a component, and leaves the rest so that the
 * weight, the mean and, where it may vary, the variance of the whole are
 * unchanged. */
#include "../simd/kernels.h"
#include "mixture.h"

/* Lighter components are renewed by every sweep anyway. */
static const double HEAVY = 0.5;
/* Jumps whose odds pass this before the likelihood are never made, either way.
 */
static const double HOPELESS = 25;
static const double LOG_2PI = 1.83787706640934548356;

static double log_normal(double gap, double variance) {
  return -0.5 * (gap * gap / variance + log(variance) + LOG_2PI);
}

/* The intensity of the prior, without the factor exp(-w) that a jump leaves
 * alone. */
static double log_intensity(cc_mixture_prior prior, double log_gamma_shape,
                            cc_component c) {
  const double of_variance =
      prior.shared
          ? 0
          : prior.shape * log(prior.rate / c.variance) - log(c.variance) -
                prior.rate / c.variance - log_gamma_shape;
  return log(prior.concentration / c.weight) +
         log_normal(c.mean, cc_mean_variance(prior, c.variance)) + of_variance;
}

/* A part strays from its whole by a wide or a narrow normal step. The data
 * allow a heavier part less. */
static double step_size(double part_weight, int wide) {
  return wide ? 1.2 : fmin(0.8, 1.2 / sqrt(sqrt(part_weight)));
}

static double log_part_density(int shared, cc_component whole,
                               cc_component part) {
  const double shift_sq =
      (part.mean - whole.mean) * (part.mean - whole.mean) / whole.variance;
  const double stretch = shared ? 0 : log(part.variance / whole.variance);
  double density = 0;
  for (int wide = 0; wide < 2; wide++) {
    const double size = step_size(part.weight, wide);
    density += 0.5 *
               exp(-0.5 * (shift_sq + stretch * stretch) / (size * size)) /
               (shared ? size : size * size * part.variance);
  }
  return log(density / (sqrt(whole.variance) * part.weight *
                        log(whole.weight / 2 / HEAVY))) -
         (shared ? 0.5 : 1) * LOG_2PI;
}

/* The log odds of a split, apart from the likelihood, when `n_heavy` precede
 * it. */
static double log_split_odds(cc_mixture_prior prior, double log_gamma_shape,
                             cc_component whole, cc_component part,
                             cc_component rest, size_t n_heavy) {
  return log_intensity(prior, log_gamma_shape, part) +
         log_intensity(prior, log_gamma_shape, rest) -
         log_intensity(prior, log_gamma_shape, whole) +
         (prior.shared ? 1 : 2) * log(whole.weight / rest.weight) -
         log((double)(n_heavy + 1) / 2) -
         log_part_density(prior.shared, whole, part);
}

static cc_component removed(cc_component c) {
  c.height = -c.height;
  return c;
}

static int accepts(const cc_mixture *s, cc_mixture_chain *chain,
                   const cc_component *changes, double log_odds) {
  if (!(fabs(log_odds) < HOPELESS) ||
      log_odds + s->kernels->add_components(s->data, changes, 3, chain->density,
                                            chain->trial) <
          -cc_exponential(s->tables, &chain->rng)) {
    return 0;
  }
  double *const old = chain->density;
  chain->density = chain->trial;
  chain->trial = old;
  return 1;
}

static cc_component *nth_heavy(const cc_mixture_chain *chain, size_t n) {
  cc_component *c = chain->component;
  for (; c->weight <= HEAVY || n > 0; c++) {
    n -= c->weight > HEAVY;
  }
  return c;
}

static void split(const cc_mixture *s, cc_mixture_chain *chain,
                  double log_gamma_shape, size_t n_heavy) {
  cc_component *const whole =
      nth_heavy(chain, cc_rng_below(&chain->rng, n_heavy));
  if (whole->weight <= 2 * HEAVY || chain->n_components == s->capacity) {
    return;
  }
  const double weight =
      HEAVY * pow(whole->weight / 2 / HEAVY, cc_rng_uniform(&chain->rng));
  const double size = step_size(weight, cc_rng_uniform(&chain->rng) < 0.5);
  const double shift =
      size * sqrt(whole->variance) * cc_normal(s->tables, &chain->rng);
  const double variance =
      whole->variance *
      (s->prior.shared ? 1 : exp(size * cc_normal(s->tables, &chain->rng)));
  const double ratio = weight / (whole->weight - weight);
  const double rest_variance =
      whole->variance + (s->prior.shared
                             ? 0
                             : ratio * (whole->variance - variance -
                                        (1 + ratio) * shift * shift));
  if (rest_variance <= 0) {
    return;
  }
  const cc_component changes[] = {
      cc_new_component(weight, whole->mean + shift, variance),
      cc_new_component(whole->weight - weight, whole->mean - ratio * shift,
                       rest_variance),
      removed(*whole)};
  if (accepts(s, chain, changes,
              log_split_odds(s->prior, log_gamma_shape, *whole, changes[0],
                             changes[1], n_heavy))) {
    *whole = changes[1];
    chain->component[chain->n_components++] = changes[0];
  }
}

static void merge(const cc_mixture *s, cc_mixture_chain *chain,
                  double log_gamma_shape, size_t n_heavy) {
  const size_t first = cc_rng_below(&chain->rng, n_heavy);
  cc_component *const a = nth_heavy(chain, first);
  cc_component *const b = nth_heavy(
      chain, (first + 1 + cc_rng_below(&chain->rng, n_heavy - 1)) % n_heavy);
  cc_component *const part = a->weight < b->weight ? a : b;
  cc_component *const rest = a->weight < b->weight ? b : a;
  const double share = part->weight / (part->weight + rest->weight);
  const double gap = part->mean - rest->mean;
  const double variance =
      rest->variance + (s->prior.shared
                            ? 0
                            : share * (part->variance - rest->variance +
                                       (1 - share) * gap * gap));
  const cc_component changes[] = {cc_new_component(part->weight + rest->weight,
                                                   rest->mean + share * gap,
                                                   variance),
                                  removed(*part), removed(*rest)};
  if (accepts(s, chain, changes,
              -log_split_odds(s->prior, log_gamma_shape, changes[0], *part,
                              *rest, n_heavy - 1))) {
    *rest = changes[0];
    *part = chain->component[--chain->n_components];
  }
}

void cc_split_or_merge(const cc_mixture *sampler, cc_mixture_chain *chain,
                       double log_gamma_shape) {
  size_t n_heavy = 0;
  for (size_t k = 0; k < chain->n_components; k++) {
    n_heavy += chain->component[k].weight > HEAVY;
  }
  if (cc_rng_uniform(&chain->rng) < 0.5) {
    if (n_heavy > 0) {
      split(sampler, chain, log_gamma_shape, n_heavy);
    }
  } else if (n_heavy > 1) {
    merge(sampler, chain, log_gamma_shape, n_heavy);
  }
}
