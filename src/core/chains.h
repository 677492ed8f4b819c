/* Runs Markov chains side by side, in rounds between which the caller is
 * polled. */
#ifndef CC_CHAINS_H
#define CC_CHAINS_H

#include "runner.h"

#include <stdint.h>

enum { CC_CHAINS = 4 };
#define CC_NO_DRAW SIZE_MAX

/* For each chain; the last two are in sweeps. */
typedef struct {
  size_t n_draws, warmup, thin;
} cc_schedule;

/* One sweep, whose result goes to row `draw` unless that is CC_NO_DRAW. The
 * chains take turns by row. */
typedef void (*cc_sweep_fn)(const void *job, size_t chain, size_t draw);

/* `cost` is that of one sweep, in nanoseconds. */
void cc_run_chains(cc_runner *runner, cc_schedule schedule, double cost,
                   cc_sweep_fn sweep, const void *job);

#endif
