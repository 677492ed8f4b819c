/* From sequences of states to counts of transitions, and back. Matrices go by
 * row: the move from state i to state j is at i * n_states + j. */
#ifndef CC_PATHS_H
#define CC_PATHS_H

#include "../rng.h"
#include "../runner.h"

/* Observations in time order. Those of different sequences may be interleaved.
 */
typedef struct {
  size_t n;
  const int32_t *code; /* from 1 to n_codes; anything else is missing */
  size_t n_codes;
  const int32_t *state_of; /* by code, from 1 to n_states; or missing */
  size_t n_states;
  const int32_t *sequence; /* from 1 to n_sequences, or NULL if there is one */
  size_t n_sequences;
} cc_observations;

typedef struct {
  size_t n_missing, n_gaps; /* a gap has an observed state on both sides */
  int32_t first, last;      /* observed states, from 1; or 0 */
} cc_path_facts;

/* Adds to `counts`. The workspace holds a zero for each sequence. */
cc_path_facts cc_count_transitions(const cc_observations *data, double *counts,
                                   int32_t *workspace);

/* Sets `n` states from 1, after `start`, given each row's running sums. */
void cc_walk(const double *cumulative, size_t n_states, int32_t start,
             cc_rng rng, size_t n, int32_t *path);

#endif
