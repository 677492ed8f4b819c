#include "marginal.h"

#include "slab_law.h"

#include <math.h>

typedef struct {
  const cc_kernels *kernels;
  const cc_marginals *marginals;
  const double *at, *below, *above;
} marginal_job;

static void cdf_rows(const void *data, cc_range rows) {
  const marginal_job *const job = data;
  const cc_marginals *const out = job->marginals;
  for (size_t i = rows.first; i < rows.end; i++) {
    const double p = out->inclusion[i];
    cc_slab_law law;
    if (!isnan(p)) {
      cc_slab_law_init(&law, job->kernels, out->data, i);
    }
    for (size_t j = 0; j < out->n_points; j++) {
      double *const cdf = &out->result[i + j * out->data->n];
      if (isnan(p)) {
        *cdf = p;
      } else {
        const double atom = job->at[j] >= 0 ? 1 - p : 0;
        *cdf = fmin(1, atom + p * cc_slab_tails(&law, job->at[j]).below);
      }
    }
  }
}

/* `p` > 0 is the inclusion probability, and `at_zero` the slab's tails at 0. */
static double mixture_quantile(const cc_slab_law *law, cc_tails at_zero,
                               double p, cc_tails tails) {
  if (tails.below == 0 || tails.above == 0) {
    return tails.below == 0 ? -INFINITY : INFINITY;
  }
  const cc_tails if_negative = {tails.below / p, (tails.above - (1 - p)) / p};
  if (cc_mass_between(at_zero, if_negative) < 0) {
    return cc_slab_quantile(law, if_negative);
  }
  const cc_tails if_positive = {(tails.below - (1 - p)) / p, tails.above / p};
  if (cc_mass_between(at_zero, if_positive) > 0) {
    return cc_slab_quantile(law, if_positive);
  }
  return 0;
}

static void quantile_rows(const void *data, cc_range rows) {
  const marginal_job *const job = data;
  const cc_marginals *const out = job->marginals;
  double least_tail = 1;
  for (size_t j = 0; j < out->n_points; j++) {
    least_tail = fmin(least_tail, fmin(job->below[j], job->above[j]));
  }
  for (size_t i = rows.first; i < rows.end; i++) {
    const double p = out->inclusion[i];
    double *const row = out->result + i;
    if (!(p > least_tail)) { /* most rows lie wholly in the atom */
      for (size_t j = 0; j < out->n_points; j++) {
        row[j * out->data->n] = isnan(p) ? p : 0;
      }
      continue;
    }
    cc_slab_law law;
    cc_slab_law_init(&law, job->kernels, out->data, i);
    const cc_tails at_zero = cc_slab_tails(&law, 0);
    for (size_t j = 0; j < out->n_points; j++) {
      row[j * out->data->n] = mixture_quantile(
          &law, at_zero, p, (cc_tails){job->below[j], job->above[j]});
    }
  }
}

static void run_rows(cc_runner *runner, cc_task_fn task,
                     const marginal_job *job) {
  const cc_marginals *const out = job->marginals;
  cc_for_each(runner, out->data->n,
              cc_slab_law_cost(out->data) * (double)(1 + out->n_points), task,
              job);
}

void cc_marginal_cdf(cc_runner *runner, const cc_marginals *marginals,
                     const double *at) {
  run_rows(runner, cdf_rows,
           &(marginal_job){runner->kernels, marginals, at, NULL, NULL});
}

void cc_marginal_quantile(cc_runner *runner, const cc_marginals *marginals,
                          const double *below, const double *above) {
  run_rows(runner, quantile_rows,
           &(marginal_job){runner->kernels, marginals, NULL, below, above});
}
