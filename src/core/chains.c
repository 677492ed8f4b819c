#include "chains.h"

#include "sizes.h"

typedef struct {
  cc_schedule schedule;
  cc_sweep_fn sweep;
  const void *job;
  size_t first, end;
} round_job;

static void run_round(const void *data, cc_range chains) {
  const round_job *const round = data;
  const cc_schedule plan = round->schedule;
  for (size_t chain = chains.first; chain < chains.end; chain++) {
    for (size_t sweep = round->first; sweep < round->end; sweep++) {
      const int kept =
          sweep >= plan.warmup && (sweep - plan.warmup + 1) % plan.thin == 0;
      round->sweep(round->job, chain,
                   kept ? (sweep - plan.warmup) / plan.thin * CC_CHAINS + chain
                        : CC_NO_DRAW);
    }
  }
}

void cc_run_chains(cc_runner *runner, cc_schedule schedule, double cost,
                   cc_sweep_fn sweep, const void *job) {
  const size_t length = (size_t)(2e7 / cost) + 1;
  const size_t n_sweeps = schedule.warmup + schedule.n_draws * schedule.thin;
  cc_runner quiet = *runner;
  quiet.poll = NULL;
  for (round_job round = {schedule, sweep, job, 0, 0}; round.first < n_sweeps;
       round.first = round.end) {
    round.end = cc_min(round.first + length, n_sweeps);
    cc_for_each(&quiet, CC_CHAINS, cost * (double)(round.end - round.first),
                run_round, &round);
    runner->poll(runner->listener, (double)round.end / (double)n_sweeps);
  }
}
