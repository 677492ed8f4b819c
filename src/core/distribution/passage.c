#include "passage.h"

enum { MAX_DEPTH = 72 };

typedef struct {
  const cc_passage *passage;
  cc_variates variates;
  int depth;
  cc_gamma_law half[MAX_DEPTH];
} passage_job;

static double passage_time(const passage_job *job, uint64_t path,
                           double level) {
  double time = 0;
  double width = job->passage->total;
  for (int depth = 0; depth < job->depth; depth++) {
    cc_rng rng = cc_rng_stream(path, 2);
    const cc_tails split = cc_beta_variate(&job->variates, job->half[depth],
                                           job->half[depth], &rng);
    const int later = level > split.below;
    width /= 2;
    time += later ? width : 0;
    level = later ? fmin(1, (level - split.below) / split.above)
                  : level / split.below;
    path = cc_subseed(path, (uint64_t)later);
  }
  return time + width / 2;
}

static void passage_rows(const void *data, cc_range rows) {
  const passage_job *const job = data;
  const cc_passage *const out = job->passage;
  for (size_t row = rows.first; row < rows.end; row++) {
    for (size_t j = 0; j < out->n_levels; j++) {
      out->time[row + j * out->n_draws] =
          passage_time(job, cc_subseed(out->seed, row), out->level[j]);
    }
  }
}

void cc_passage_times(cc_runner *runner, const cc_passage *passage) {
  passage_job job = {.passage = passage};
  cc_variates_init(&job.variates);
  job.depth = (int)fmin(MAX_DEPTH, 36 + log2(passage->total));
  for (int depth = 0; depth < job.depth; depth++) {
    job.half[depth] = cc_gamma_law_of(ldexp(passage->total, -depth - 1));
  }
  cc_for_each(runner, passage->n_draws,
              40.0 * job.depth * (double)passage->n_levels, passage_rows, &job);
}
