/* A split takes a lighter part off a component, and leaves the rest so that the
 * weight, the mean and, where it may vary, the variance of the whole are
 * unchanged. A merge undoes that, and a nudge moves the part of a pair. A
 * stretch trades a shared variance against the spread of the means. */
#include "../simd/kernels.h"
#include "../sizes.h"
#include "mixture.h"

#include <string.h>

/* Lighter components are renewed by every sweep anyway. */
static const double HEAVY = 0.5;
/* Jumps whose odds pass this before the likelihood are never made, either way.
 */
static const double HOPELESS = 25;
static const double LOG_2PI = 1.83787706640934548356;

typedef struct {
  cc_component part, rest, whole;
} pair;

static double log_normal(double gap, double variance) {
  return -0.5 * (gap * gap / variance + log(variance) + LOG_2PI);
}

static double log_variance_prior(const cc_mixture *s, double variance) {
  return s->prior.shape * log(s->prior.rate / variance) - log(variance) -
         s->prior.rate / variance - s->log_gamma_shape;
}

/* The intensity of the prior, without the factor exp(-w) that a jump leaves
 * alone. */
static double log_intensity(const cc_mixture *s, cc_component c) {
  return log(s->prior.concentration / c.weight) +
         log_normal(c.mean, cc_mean_variance(s->prior, c.variance)) +
         (s->prior.shared ? 0 : log_variance_prior(s, c.variance));
}

/* The same for a pair, in terms of its whole and its part. */
static double log_pair_intensity(const cc_mixture *s, const pair *p) {
  return log_intensity(s, p->part) + log_intensity(s, p->rest) +
         (s->prior.shared ? 1 : 2) * log(p->whole.weight / p->rest.weight);
}

/* Adds `part` to `base`, or takes it off if `sign` is -1. The result has the
 * weight 0 if it would have no variance. */
static cc_component combined(const cc_mixture *s, cc_component base,
                             double sign, cc_component part) {
  const double weight = base.weight + sign * part.weight;
  const double share = sign * part.weight / weight;
  const double gap = part.mean - base.mean;
  const double variance =
      base.variance +
      (s->prior.shared
           ? 0
           : share * (part.variance - base.variance + (1 - share) * gap * gap));
  return variance > 0
             ? cc_new_component(weight, base.mean + share * gap, variance)
             : (cc_component){0};
}

/* The pair of this `whole` whose part has this `weight`, and lies a normal step
 * of this `size` from `origin`, in its mean and its log variance. */
static pair stray_pair(const cc_mixture *s, cc_mixture_chain *chain,
                       cc_component whole, cc_component origin, double weight,
                       double size) {
  const double shift =
      size * sqrt(whole.variance) * cc_normal(s->tables, &chain->rng);
  const double growth =
      s->prior.shared ? 1 : exp(size * cc_normal(s->tables, &chain->rng));
  const cc_component part =
      cc_new_component(weight, origin.mean + shift, origin.variance * growth);
  return (pair){part, combined(s, whole, -1, part), whole};
}

/* A split's step is wide or narrow. The data allow a heavier part less. */
static double split_step(double part_weight, int wide) {
  return wide ? 1.2 : fmin(0.8, 1.2 / sqrt(sqrt(part_weight)));
}

/* Uniform in logs, from 1 down to what so many values always allow. */
static double any_step(cc_mixture_chain *chain, double weight) {
  return pow(1 + weight, -0.5 * cc_rng_uniform(&chain->rng));
}

static double log_part_density(int shared, cc_component whole,
                               cc_component part) {
  const double shift_sq =
      (part.mean - whole.mean) * (part.mean - whole.mean) / whole.variance;
  const double growth = shared ? 0 : log(part.variance / whole.variance);
  double density = 0;
  for (int wide = 0; wide < 2; wide++) {
    const double size = split_step(part.weight, wide);
    density += 0.5 * exp(-0.5 * (shift_sq + growth * growth) / (size * size)) /
               (shared ? size : size * size * part.variance);
  }
  return log(density / (sqrt(whole.variance) * part.weight *
                        log(whole.weight / 2 / HEAVY))) -
         (shared ? 0.5 : 1) * LOG_2PI;
}

/* The log odds of a split, apart from the likelihood, when `n_heavy` precede
 * it. */
static double log_split_odds(const cc_mixture *s, const pair *p,
                             size_t n_heavy) {
  return log_pair_intensity(s, p) - log_intensity(s, p->whole) -
         log((double)(n_heavy + 1) / 2) -
         log_part_density(s->prior.shared, p->whole, p->part);
}

static cc_component removed(cc_component c) {
  c.height = -c.height;
  return c;
}

/* A Metropolis step to the fit's trial density, which has this likelihood. */
static int adopts(const cc_mixture *s, cc_mixture_chain *chain,
                  cc_mixture_fit *fit, double log_likelihood, double log_odds) {
  const int adopted = log_odds + log_likelihood - fit->log_likelihood >=
                      -cc_exponential(s->tables, &chain->rng);
  if (adopted) {
    *fit = (cc_mixture_fit){fit->trial, fit->density, log_likelihood};
  }
  return adopted;
}

/* The same step on the sketch, to `density` plus the `changes`. */
static int accepts(const cc_mixture *s, cc_mixture_chain *chain,
                   const double *density, const cc_component *changes,
                   size_t n_changes, double log_odds) {
  return fabs(log_odds) < HOPELESS &&
         adopts(s, chain, &chain->of_sketch,
                s->kernels->add_components(s->sketch, changes, n_changes,
                                           density, chain->of_sketch.trial),
                log_odds);
}

static cc_component *nth_heavy(const cc_mixture_chain *chain, size_t n) {
  cc_component *c = chain->component;
  for (; c->weight <= HEAVY || n > 0; c++) {
    n -= c->weight > HEAVY;
  }
  return c;
}

static void split(const cc_mixture *s, cc_mixture_chain *chain,
                  size_t n_heavy) {
  cc_component *const whole =
      nth_heavy(chain, cc_rng_below(&chain->rng, n_heavy));
  if (whole->weight <= 2 * HEAVY || chain->n_components == s->capacity) {
    return;
  }
  const double weight =
      HEAVY * pow(whole->weight / 2 / HEAVY, cc_rng_uniform(&chain->rng));
  const double size = split_step(weight, cc_rng_uniform(&chain->rng) < 0.5);
  const pair next = stray_pair(s, chain, *whole, *whole, weight, size);
  const cc_component changes[] = {next.part, next.rest, removed(*whole)};
  if (next.rest.weight > 0 &&
      accepts(s, chain, chain->of_sketch.density, changes, CC_LENGTH(changes),
              log_split_odds(s, &next, n_heavy))) {
    *whole = next.rest;
    chain->component[chain->n_components++] = next.part;
  }
}

static void merge(const cc_mixture *s, cc_mixture_chain *chain,
                  cc_component *part, cc_component *rest, size_t n_heavy) {
  const pair now = {*part, *rest, combined(s, *rest, 1, *part)};
  const cc_component changes[] = {now.whole, removed(*part), removed(*rest)};
  if (accepts(s, chain, chain->of_sketch.density, changes, CC_LENGTH(changes),
              -log_split_odds(s, &now, n_heavy - 1))) {
    *rest = now.whole;
    *part = chain->component[--chain->n_components];
  }
}

static void nudge(const cc_mixture *s, cc_mixture_chain *chain,
                  cc_component *part, cc_component *rest) {
  const pair now = {*part, *rest, combined(s, *rest, 1, *part)};
  const double size = any_step(chain, now.whole.weight);
  const double weight =
      part->weight * exp(2 * size * cc_normal(s->tables, &chain->rng));
  if (weight <= HEAVY || weight >= now.whole.weight / 2) {
    return;
  }
  const pair next = stray_pair(s, chain, now.whole, *part, weight, size);
  const cc_component changes[] = {next.part, next.rest, removed(*part),
                                  removed(*rest)};
  if (next.rest.weight > 0 &&
      accepts(s, chain, chain->of_sketch.density, changes, CC_LENGTH(changes),
              log_pair_intensity(s, &next) - log_pair_intensity(s, &now) +
                  log(weight / part->weight * next.part.variance /
                      part->variance))) {
    *part = next.part;
    *rest = next.rest;
  }
}

static void stretch(const cc_mixture *s, cc_mixture_chain *chain) {
  cc_component *const now = chain->component;
  const size_t n = chain->n_components;
  double weight = 0;
  double center = 0;
  double scatter = 0;
  for (size_t k = 0; k < n; k++) {
    const double gap = now[k].mean - center;
    weight += now[k].weight;
    center += now[k].weight / weight * gap;
    scatter += now[k].weight * gap * (now[k].mean - center);
  }
  const double size = any_step(chain, weight);
  const double factor = exp(size * cc_normal(s->tables, &chain->rng));
  const double variance =
      now->variance + scatter / weight * (1 - factor * factor);
  if (variance <= 0) {
    return;
  }
  double log_odds = (double)(n - 1) * log(factor) +
                    log_variance_prior(s, variance) -
                    log_variance_prior(s, now->variance);
  for (size_t k = 0; k < n; k++) {
    const double mean = center + factor * (now[k].mean - center);
    chain->proposed[k] = cc_new_component(now[k].weight, mean, variance);
    log_odds += (now[k].mean * now[k].mean - mean * mean) /
                (2 * cc_mean_variance(s->prior, variance));
  }
  if (accepts(s, chain, NULL, chain->proposed, n, log_odds)) {
    memcpy(now, chain->proposed, n * sizeof *now);
  }
}

static void jump_once(const cc_mixture *s, cc_mixture_chain *chain) {
  if (s->prior.shared && cc_rng_below(&chain->rng, 20) == 0) {
    stretch(s, chain);
    return;
  }
  size_t n_heavy = 0;
  for (size_t k = 0; k < chain->n_components; k++) {
    n_heavy += chain->component[k].weight > HEAVY;
  }
  enum { SPLIT, MERGE, NUDGE, KINDS };
  const size_t kind = cc_rng_below(&chain->rng, KINDS);
  if (kind == SPLIT && n_heavy > 0) {
    split(s, chain, n_heavy);
  } else if (kind != SPLIT && n_heavy > 1) {
    const size_t first = cc_rng_below(&chain->rng, n_heavy);
    cc_component *const a = nth_heavy(chain, first);
    cc_component *const b = nth_heavy(
        chain, (first + 1 + cc_rng_below(&chain->rng, n_heavy - 1)) % n_heavy);
    cc_component *const part = a->weight < b->weight ? a : b;
    cc_component *const rest = a->weight < b->weight ? b : a;
    if (kind == MERGE) {
      merge(s, chain, part, rest, n_heavy);
    } else {
      nudge(s, chain, part, rest);
    }
  }
}

static double evaluate(const cc_mixture *s, const cc_mixture_chain *chain,
                       cc_values values, double *density) {
  return s->kernels->add_components(values, chain->component,
                                    chain->n_components, NULL, density);
}

void cc_jump(const cc_mixture *sampler, cc_mixture_chain *chain) {
  cc_mixture_fit *const exact = &chain->of_data;
  cc_mixture_fit *const rough = &chain->of_sketch;
  const size_t n_saved = chain->n_components;
  memcpy(chain->saved, chain->component, n_saved * sizeof(cc_component));
  exact->log_likelihood =
      evaluate(sampler, chain, sampler->data, exact->density);
  const double before =
      evaluate(sampler, chain, sampler->sketch, rough->density);
  rough->log_likelihood = before;
  /* These take about as long as the sweep's passes over the data. */
  const size_t n_jumps = 8 + 16 * sampler->data.n / (sampler->sketch.n + 100);
  for (size_t jump = 0; jump < n_jumps; jump++) {
    jump_once(sampler, chain);
  }
  if (!adopts(sampler, chain, exact,
              evaluate(sampler, chain, sampler->data, exact->trial),
              before - rough->log_likelihood)) {
    chain->n_components = n_saved;
    memcpy(chain->component, chain->saved, n_saved * sizeof(cc_component));
  }
}
