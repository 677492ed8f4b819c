/* Gibbs sampling for a transition matrix that is a mixture of deterministic
 * ones, with weights from a Dirichlet process whose base is uniform.
 *
 * A sweep has three steps. Given which matrix made each transition, it draws
 * the weights, and the rows that no transition fixes. Given the weights alone,
 * it changes rows by Metropolis moves. Then it allocates the transitions anew,
 * by multinomial counts, in a time that hardly grows with their number. */
#ifndef CC_CHOQUET_H
#define CC_CHOQUET_H

#include "../arena.h"
#include "../chains.h"
#include "../variates.h"

enum { CC_MAX_CHOQUET_STATES = 20 };

/* A deterministic matrix. */
typedef struct {
  double weight, count, running_sum;
  uint8_t target[CC_MAX_CHOQUET_STATES], used[CC_MAX_CHOQUET_STATES];
} cc_atom;

typedef struct {
  cc_rng rng;
  cc_atom *atom;
  size_t n_atoms;
} cc_choquet_chain;

typedef struct {
  size_t k;
  const double *counts, *possible; /* by row; a count needs a possible move */
  double concentration;
  uint64_t seed;
  cc_schedule schedule;
  /* Set by the layout. */
  size_t capacity;
  cc_choquet_chain chain[CC_CHAINS];
} cc_choquet;

void cc_choquet_layout(cc_choquet *sampler, cc_arena *arena);

/* Fills CC_CHAINS * n_draws rows of k^2 columns. The chains take turns by row.
 */
void cc_choquet_sample(cc_runner *runner, cc_choquet *sampler, double *draws);

#endif
