#include "paths.h"

/* Besides a state, a sequence can be waiting for its first or inside a gap. */
enum { NOT_STARTED = 0, IN_GAP = -1 };

cc_path_facts cc_count_transitions(const cc_observations *data, double *counts,
                                   int32_t *workspace) {
  const cc_observations d = *data;
  cc_path_facts facts = {0, 0, 0, 0};
  for (size_t i = 0; i < d.n; i++) {
    const size_t code = (size_t)d.code[i] - 1;
    const int32_t state = code < d.n_codes ? d.state_of[code] : 0;
    int32_t *const previous = workspace + (d.sequence ? d.sequence[i] - 1 : 0);
    if (state < 1 || (size_t)state > d.n_states) {
      facts.n_missing++;
      *previous = *previous == NOT_STARTED ? NOT_STARTED : IN_GAP;
      continue;
    }
    if (*previous > 0) {
      counts[(size_t)(*previous - 1) * d.n_states + (size_t)(state - 1)] += 1;
    } else {
      facts.n_gaps += *previous == IN_GAP;
      facts.first = facts.first ? facts.first : state;
    }
    *previous = facts.last = state;
  }
  return facts;
}

void cc_walk(const double *cumulative, size_t n_states, int32_t start,
             cc_rng rng, size_t n, int32_t *path) {
  size_t state = (size_t)start - 1;
  for (size_t i = 0; i < n; i++) {
    const double *const row = cumulative + state * n_states;
    const double level = cc_rng_uniform(&rng) * row[n_states - 1];
    state = 0;
    for (size_t left = n_states; left > 1; left -= left / 2) {
      state += row[state + left / 2 - 1] < level ? left / 2 : 0;
    }
    path[i] = (int32_t)state + 1;
  }
}
