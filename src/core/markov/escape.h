/* Markov chain moves among the transition matrices whose joint law is far from
 * a given one, or near to it.
 *
 * A matrix is held as independent gamma variates, which its rows normalise. The
 * proposal g * Beta(keep s, (1 - keep) s) + Gamma((1 - keep) s) is reversible
 * for the shape s, so it is accepted whenever it stays in the set. */
#ifndef CC_ESCAPE_H
#define CC_ESCAPE_H

#include "flow.h"

#include <stdint.h>

typedef struct {
  size_t k;                    /* at most CC_MAX_FLOW_STATES, all recurrent */
  const double *shape, *joint; /* by row */
  double keep;                 /* from 0, which draws afresh, to below 1 */
  /* A score is the largest difference times `direction`, 1 or -1. It must stay
   * above `level`. */
  double direction, level;
  size_t n_moves;
  uint64_t seed;
  size_t n;
  /* For each of `n` particles: k^2 variates and their score, which
   * are updated; and the share of its moves that were accepted. */
  double *variates, *score, *accepted;
} cc_escape;

void cc_escape_move(cc_runner *runner, const cc_escape *particles);

#endif
