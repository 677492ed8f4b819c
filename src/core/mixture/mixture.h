/* Sampling a Dirichlet process mixture of normals.
 *
 * The mixing measure is held as the jumps of a gamma process: a Poisson process
 * with the intensity concentration * exp(-w) / w, times the product over the
 * data of sum_k w_k f_k(x). Weights then count observations, and need no
 * normalising. Jumps below CC_LEAST_WEIGHT are left out, which moves the
 * probability of a further cluster by about that much.
 *
 * A sweep draws the components given the allocations; splits, merges and
 * reshapes components with the allocations summed out; and allocates anew. It
 * takes O(n) time. The jumps of the middle step see only a sketch of the data.
 * They are reversible, so one Metropolis step on the sketch's error makes a
 * whole series of them exact. */
#ifndef CC_MIXTURE_H
#define CC_MIXTURE_H

#include "../arena.h"
#include "../chains.h"
#include "../variates.h"
#include "component.h"

#define CC_LEAST_WEIGHT 5e-4

/* A variance is inverse gamma. With `shared`, one serves all components, and a
 * mean is N(0, spread^2). Otherwise it is N(0, spread^2 variance shape / rate).
 */
typedef struct {
  double concentration, shape, rate, spread;
  int shared;
} cc_mixture_prior;

/* The mixture's density at some values, and room for a proposed one. */
typedef struct {
  double *density, *trial;
  double log_likelihood;
} cc_mixture_fit;

typedef struct {
  cc_rng rng;
  size_t n_components;
  cc_component *component, *saved, *proposed;
  cc_members *members;
  cc_mixture_fit of_data, of_sketch;
  char apart[64]; /* keeps the chains off one another's cache lines */
} cc_mixture_chain;

typedef struct {
  cc_values data; /* sorted, and standardised */
  cc_mixture_prior prior;
  double coarseness; /* of the sketch: it affects only how well chains mix */
  uint64_t seed;
  /* Set by the layout. */
  const cc_kernels *kernels;
  size_t capacity;
  cc_values sketch;
  double log_gamma_shape;
  cc_variates *tables;
  cc_mixture_chain *chain;
  /* For each draw: its number of clusters; and `capacity` triples of a weight,
   * a mean and a variance, with weights of 0 past the last. */
  double *n_clusters, *components;
} cc_mixture;

void cc_mixture_layout(cc_mixture *sampler, cc_arena *arena,
                       const cc_runner *runner);
void cc_mixture_sample(cc_runner *runner, const cc_mixture *sampler,
                       cc_schedule schedule);

static inline cc_component cc_new_component(double weight, double mean,
                                            double variance) {
  return (cc_component){weight, mean, variance, weight / sqrt(variance),
                        0.5 / variance};
}

/* The prior variance of a component's mean. */
static inline double cc_mean_variance(cc_mixture_prior prior, double variance) {
  return prior.spread * prior.spread *
         (prior.shared ? 1 : variance * prior.shape / prior.rate);
}

/* Makes many jumps on the sketch, and keeps all or none of them. Leaves the
 * chain's density at the data current. */
void cc_jump(const cc_mixture *sampler, cc_mixture_chain *chain);

#endif
