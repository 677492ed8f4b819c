/* Independent draws from the joint posterior.
 *
 * A draw takes its size from size.h, splits it down the tree, and inverts the
 * slab's law at each signal. Each piece of the walk takes over a draw with the
 * probability of its share, so that one walk serves them all. */
#ifndef CC_DRAWS_H
#define CC_DRAWS_H

#include "size.h"
#include "weight.h"

typedef struct {
  const cc_estimates *data;
  /* Coordinates with an infinite se are signals as in a Polya urn that holds
   * the used coordinates and these further weights, which may be 0. */
  cc_beta urn;
  double missing; /* fills the columns of missing coordinates */
  uint64_t seed;
  size_t n_draws;
  double *draws;  /* n_draws by n, by column */
  int32_t *piece; /* workspace: n_draws each */
  int32_t *size;
} cc_sparse_draws;

/* Finishes a started walk. */
void cc_sparse_sample(cc_size_walk *walk, const cc_sparse_draws *out);

#endif
