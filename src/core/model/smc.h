/* Adaptive sequential Monte Carlo, from a prior on R^d to a posterior.
 *
 * The likelihood's power rises in steps that each halve the effective number of
 * particles. After resampling, particles move by Metropolis steps of two kinds:
 * fresh draws from a t law fitted to them, and differences of two others, which
 * follow ridges and jump between modes. They move until their log likelihoods
 * have forgotten where they began. Everything runs on the main thread. */
#ifndef CC_SMC_H
#define CC_SMC_H

#include "../arena.h"
#include "../variates.h"

/* `n` points of `d` coordinates, one after another, with their log densities.
 */
typedef struct {
  double *point, *log_prior, *log_likelihood;
} cc_particles;

typedef struct {
  size_t n, d;
  /* Sets both log densities, each finite or -Inf. It need not return. */
  void (*evaluate)(void *model, size_t n, cc_particles particles);
  void *model;
  double moves; /* accepted per particle and step, at least */
  uint64_t seed;
  /* Start as draws with finite densities, perhaps repeated; end as the
   * posterior's. */
  cc_particles now;
  /* Set by the layout. */
  cc_particles before, proposed;
  double *mean, *root, *noise, *log_ratio;
} cc_smc;

typedef struct {
  double log_evidence; /* given that the likelihood is positive */
  size_t n_steps, n_sweeps;
  size_t n_stuck; /* steps whose moves ran out before the particles had mixed */
  int finished;
} cc_smc_report;

void cc_smc_layout(cc_smc *smc, cc_arena *arena);

/* `repeated` says that the starting particles are not all distinct. */
cc_smc_report cc_smc_run(const cc_smc *smc, int repeated);

#endif
