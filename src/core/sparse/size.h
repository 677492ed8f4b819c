/* The posterior under any prior on the number of signals.
 *
 * Size k has posterior mass proportional to prior_k / choose(n, k) * e_k, with
 * e_k as in tilt.h. One tilted tree gives e_k for some 24 standard deviations
 * either side of its center. A walk visits such *pieces*, the weightiest first,
 * until the tilts' lines show that the sizes left hold under 1e-14 of the mass.
 * Most posteriors need one piece; one with several humps needs one for each. */
#ifndef CC_SIZE_H
#define CC_SIZE_H

#include "../status.h"
#include "forest.h"

typedef struct {
  cc_runner *runner;
  cc_forest forest;
  const double *log_prior; /* of sizes 0 to n_used, unnormalised */
  double *log_choose;
  double *bound; /* on each size's log mass; -Inf once it has been visited */
  cc_status status;
  double log_mass; /* of all the pieces so far */

  /* The current piece. */
  double share;        /* of the mass so far */
  cc_window posterior; /* sums to 1 */
} cc_size_walk;

/* Lays out the workspace, of at most 60 bytes a coordinate. */
void cc_size_walk_layout(cc_size_walk *walk, cc_arena *arena, cc_runner *runner,
                         const cc_evidence *evidence);

/* `log_prior` may hold -Inf, but not throughout. */
void cc_size_walk_start(cc_size_walk *walk, const double *log_prior);

/* Moves to the next piece. Returns 0 at the end, or once `status` is not CC_OK.
 */
int cc_size_walk_next(cc_size_walk *walk);

/* Each of these finishes a started walk. */

/* Sets n values, with 0 for unused coordinates. */
void cc_size_inclusion(cc_size_walk *walk, double *inclusion);

/* Sets the posterior probabilities of sizes 0 to n_used. */
void cc_size_posterior(cc_size_walk *walk, double *probability);

/* The logarithm of the prior-weighted sum of the products of factors: the
 * marginal likelihood over that of no signal, if the prior is normalised. */
double cc_size_log_evidence(cc_size_walk *walk);

#endif
