#include "mixture.h"

#include "../simd/kernels.h"
#include "../sizes.h"
#include "sketch.h"

#include <Rmath.h>
#include <string.h>

/* Its runs are narrower than the components that the prior expects. */
static cc_values take_sketch(const cc_mixture *s, cc_arena *arena) {
  const double width =
      s->coarseness * fmin(1, 3 * sqrt(s->prior.rate / s->prior.shape));
  const double share = 0.4 * s->coarseness;
  const size_t n = cc_sketch(s->data, width, share, NULL, NULL);
  double *const x = cc_arena_take(arena, n, sizeof(double));
  double *const count = cc_arena_take(arena, n, sizeof(double));
  return (cc_values){x, cc_sketch(s->data, width, share, x, count), count};
}

static cc_mixture_fit take_fit(size_t n, cc_arena *arena) {
  return (cc_mixture_fit){.density = cc_arena_take(arena, n, sizeof(double)),
                          .trial = cc_arena_take(arena, n, sizeof(double))};
}

void cc_mixture_layout(cc_mixture *sampler, cc_arena *arena,
                       const cc_runner *runner) {
  sampler->kernels = runner->kernels;
  sampler->capacity = 60 + (size_t)(35 * sampler->prior.concentration);
  sampler->log_gamma_shape = lgammafn(sampler->prior.shape);
  sampler->sketch = take_sketch(sampler, arena);
  sampler->tables = cc_arena_take(arena, 1, sizeof(cc_variates));
  sampler->chain = cc_arena_take(arena, CC_CHAINS, sizeof(cc_mixture_chain));
  for (size_t c = 0; c < CC_CHAINS; c++) {
    const cc_mixture_chain chain = {
        .component =
            cc_arena_take(arena, sampler->capacity, sizeof(cc_component)),
        .members = cc_arena_take(arena, sampler->capacity, sizeof(cc_members)),
        .saved = cc_arena_take(arena, sampler->capacity, sizeof(cc_component)),
        .proposed =
            cc_arena_take(arena, sampler->capacity, sizeof(cc_component)),
        .of_data = take_fit(sampler->data.n, arena),
        .of_sketch = take_fit(sampler->sketch.n, arena)};
    if (sampler->chain) {
      sampler->chain[c] = chain;
    }
  }
}

/* Each chain starts with its own number of clusters, of equal width. */
static void start_chain(const cc_mixture *s, size_t index) {
  cc_mixture_chain *const chain = &s->chain[index];
  chain->rng = cc_rng_stream(s->seed, index);
  chain->n_components = (index + 1) * (index + 1);
  const double least = s->data.x[0];
  const double width =
      (s->data.x[s->data.n - 1] - least) / (double)chain->n_components + 1e-9;
  for (size_t k = 0; k < chain->n_components; k++) {
    chain->component[k] = cc_new_component(1, least + ((double)k + 0.5) * width,
                                           s->prior.rate / s->prior.shape);
    chain->members[k] = (cc_members){0, 0, 0};
  }
  for (size_t i = 0; i < s->data.n; i++) {
    const size_t k = cc_min((size_t)((s->data.x[i] - least) / width),
                            chain->n_components - 1);
    const double gap = s->data.x[i] - chain->component[k].mean;
    chain->members[k].count += 1;
    chain->members[k].sum += gap;
    chain->members[k].squares += gap * gap;
  }
}

/* `shape` is at least 1. */
static double gamma_variate(const cc_mixture *s, cc_mixture_chain *chain,
                            double shape) {
  return cc_gamma(s->tables, cc_gamma_law_of(shape), &chain->rng).value;
}

/* Draws a component given its members, whose sums are about `origin`. */
static cc_component draw_component(const cc_mixture *s, cc_mixture_chain *chain,
                                   double weight, cc_members members,
                                   double origin, double variance) {
  const double n = members.count;
  const double offset = n > 0 ? members.sum / n : 0;
  const double mean = origin + offset;
  const double prior_count = variance / cc_mean_variance(s->prior, variance);
  if (!s->prior.shared) {
    const double scatter = fmax(0, members.squares - n * offset * offset) +
                           mean * mean * n * prior_count / (n + prior_count);
    variance = (s->prior.rate + scatter / 2) /
               gamma_variate(s, chain, s->prior.shape + n / 2);
  }
  return cc_new_component(weight,
                          (n * mean + sqrt(variance * (n + prior_count)) *
                                          cc_normal(s->tables, &chain->rng)) /
                              (n + prior_count),
                          variance);
}

static double draw_shared_variance(const cc_mixture *s,
                                   cc_mixture_chain *chain) {
  double scatter = 0;
  for (size_t k = 0; k < chain->n_components; k++) {
    scatter += chain->members[k].squares;
  }
  return (s->prior.rate + scatter / 2) /
         gamma_variate(s, chain, s->prior.shape + (double)s->data.n / 2);
}

static void draw_components(const cc_mixture *s, cc_mixture_chain *chain) {
  const double variance = s->prior.shared ? draw_shared_variance(s, chain) : 1;
  size_t n = 0;
  for (size_t k = 0; k < chain->n_components; k++) {
    const cc_members members = chain->members[k];
    if (members.count > 0) {
      const double weight = gamma_variate(s, chain, members.count) +
                            (members.count == 1 ? CC_LEAST_WEIGHT : 0);
      chain->component[n++] = draw_component(
          s, chain, weight, members, chain->component[k].mean, variance);
    }
  }
  /* The empty ones, by thinning a process that is uniform in log(w). */
  double weight = CC_LEAST_WEIGHT;
  while ((weight *= exp(cc_exponential(s->tables, &chain->rng) /
                        s->prior.concentration)) < 40 &&
         n < s->capacity) {
    if (cc_exponential(s->tables, &chain->rng) > weight) {
      chain->component[n++] =
          draw_component(s, chain, weight, (cc_members){0, 0, 0}, 0, variance);
    }
  }
  chain->n_components = n;
}

static void allocate(const cc_mixture *s, cc_mixture_chain *chain) {
  memset(chain->members, 0, chain->n_components * sizeof(cc_members));
  cc_rng rng = chain->rng;
  for (size_t first = 0; first < s->data.n; first += CC_ALLOCATION_CHUNK) {
    const cc_values chunk = {s->data.x + first,
                             cc_min(CC_ALLOCATION_CHUNK, s->data.n - first),
                             NULL};
    double level[CC_ALLOCATION_CHUNK];
    for (size_t i = 0; i < cc_groups(chunk.n, 8) * 8; i++) {
      level[i] = i < chunk.n
                     ? cc_rng_uniform(&rng) * chain->of_data.density[first + i]
                     : -1;
    }
    s->kernels->allocate(chunk, level, chain->component, chain->n_components,
                         chain->members);
  }
  chain->rng = rng;
}

static void record(const cc_mixture *s, const cc_mixture_chain *chain,
                   size_t draw) {
  double *const triples = s->components + draw * 3 * s->capacity;
  memset(triples, 0, 3 * s->capacity * sizeof(double));
  s->n_clusters[draw] = 0;
  for (size_t k = 0; k < chain->n_components; k++) {
    triples[3 * k] = chain->component[k].weight;
    triples[3 * k + 1] = chain->component[k].mean;
    triples[3 * k + 2] = chain->component[k].variance;
    s->n_clusters[draw] += chain->members[k].count > 0;
  }
}

static void sweep(const void *data, size_t index, size_t draw) {
  const cc_mixture *const s = data;
  cc_mixture_chain *const chain = &s->chain[index];
  draw_components(s, chain);
  cc_jump(s, chain);
  allocate(s, chain);
  if (draw != CC_NO_DRAW) {
    record(s, chain, draw);
  }
}

void cc_mixture_sample(cc_runner *runner, const cc_mixture *sampler,
                       cc_schedule schedule) {
  cc_variates_init(sampler->tables);
  for (size_t c = 0; c < CC_CHAINS; c++) {
    start_chain(sampler, c);
  }
  cc_run_chains(runner, schedule,
                5000 + 2 * (double)(sampler->data.n * sampler->capacity), sweep,
                sampler);
}
