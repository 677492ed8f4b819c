/* The times at which gamma(t) / gamma(total) first reaches given levels, where
 * gamma is a gamma process. They give a Dirichlet process's quantiles.
 *
 * Each time is found by halving, with a Beta variate at each midpoint. That
 * variate's stream is keyed by the path to it, so all levels see one process.
 */
#ifndef CC_PASSAGE_H
#define CC_PASSAGE_H

#include "../runner.h"
#include "../variates.h"

typedef struct {
  double total;
  const double *level; /* strictly between 0 and 1 */
  size_t n_levels, n_draws;
  uint64_t seed;
  double *time; /* n_draws by n_levels, by column */
} cc_passage;

/* The times are accurate to 2^-36 of a unit. There is no workspace. */
void cc_passage_times(cc_runner *runner, const cc_passage *passage);

#endif
