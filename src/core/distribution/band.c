#include "band.h"

#include "../beta.h"
#include "../simd/kernels.h"

#include <Rmath.h>

enum { MAX_JUMP = 256, MAX_TRIES = 30, MAX_SCALES = 32 };

typedef struct {
  size_t n;
  double tail;
  double *lower;
} local_job;

static void local_bounds(const void *data, cc_range range) {
  const local_job *const job = data;
  for (size_t i = range.first; i < range.end; i++) {
    const cc_beta law = {(double)(i + 1), (double)(job->n - i)};
    job->lower[i] = cc_beta_lower(law, job->tail).below;
  }
}

/* Poisson probabilities. Dropping the rare ones only understates coverage. */
static cc_window jumps(double mean, double *store) {
  store[0] = exp(-mean);
  ptrdiff_t end = 1;
  for (; end < MAX_JUMP && ((double)end < mean || store[end - 1] > 1e-18);
       end++) {
    store[end] = store[end - 1] * mean / (double)end;
  }
  return (cc_window){store, 0, end};
}

/* The probability that all bounds hold. A Poisson process of rate n is followed
 * to time 1/2, dropping the counts that cross. By symmetry the same weights
 * serve backwards from time 1, and the two halves must hold n points between
 * them. */
static double coverage(const cc_kernels *kernels, size_t size,
                       const double *lower, double *workspace) {
  const ptrdiff_t n = (ptrdiff_t)size;
  workspace[0] = 1;
  cc_window count = {workspace, 0, 1};
  double time = 0;
  ptrdiff_t most = 0;  /* the lower bounds passed */
  ptrdiff_t least = 0; /* the upper bounds passed */
  while (time < 0.5) {
    const double next_lower = most < n ? lower[most] : 1;
    const double next_upper = least < n ? 1 - lower[n - 1 - least] : 1;
    const double next = fmin(0.5, fmin(next_lower, next_upper));
    const ptrdiff_t first = least + (next == next_upper);
    if (first > most) {
      return 0;
    }
    double store[MAX_JUMP];
    const cc_window moved = {count.value == workspace ? workspace + n + 1
                                                      : workspace,
                             first, most + 1};
    kernels->slide(jumps((double)n * (next - time), store), -1, count, moved);
    count = moved;
    time = next;
    least = first;
    most += next == next_lower;
  }
  double total = 0;
  for (ptrdiff_t k = count.first; k < count.end; k++) {
    total += *cc_at(count, k) * cc_value_at(count, n - k);
  }
  return total / dpois((double)n, (double)n, 0);
}

cc_status cc_exact_band(cc_runner *runner, size_t n, double alpha,
                        double *lower, double *workspace) {
  /* On the scale log(-log(1 - level)), alpha is nearly linear in the local
   * level. One bound alone, and Bonferroni's inequality, bracket the answer. */
  const double target = log(-log1p(-0.995 * alpha));
  double safe = log(0.995 * alpha / (double)n);
  double unsafe = log(alpha);
  const double effective =
      1 + log((double)n) * (1.2 + 0.45 * log((double)n) - 0.9 * log(alpha));
  double local = fmax(safe, fmin(target - log(effective), log(0.995 * alpha)));
  double slope = 0.9;
  double last_gap = NAN;
  double last_local = NAN;
  for (int tries = 0; tries < MAX_TRIES; tries++) {
    cc_for_each_unthreaded(runner, n, 2000, local_bounds,
                           &(local_job){n, exp(local) / 2, lower});
    const double missed = 1 - coverage(runner->kernels, n, lower, workspace);
    if (missed <= alpha - 1e-11 && missed >= 0.99 * alpha) {
      return CC_OK;
    }
    const double gap = log(-log1p(-fmin(missed, 1))) - target;
    if (gap < 0) {
      safe = local;
    } else {
      unsafe = local;
    }
    slope = tries > 0 ? (gap - last_gap) / (local - last_local) : slope;
    last_gap = gap;
    last_local = local;
    local -= gap / slope;
    if (!(local > safe && local < unsafe)) {
      local = (safe + unsafe) / 2;
    }
  }
  return CC_NOT_CONVERGED;
}

typedef struct {
  size_t n_scales;
  double scale[MAX_SCALES], budget[MAX_SCALES];
  double *lower;
} martingale_job;

static double martingale_bound(const martingale_job *job, size_t j, size_t i) {
  return job->scale[j] / expm1(job->budget[j] / (double)(i + 1));
}

/* The best scale rises with i, so it changes at most once per scale. */
static size_t best_scale(const martingale_job *job, size_t i) {
  size_t best = 0;
  for (size_t j = 1; j < job->n_scales; j++) {
    best =
        martingale_bound(job, j, i) > martingale_bound(job, best, i) ? j : best;
  }
  return best;
}

static void martingale_bounds(const void *data, cc_range range) {
  const martingale_job *const job = data;
  while (range.first < range.end) {
    const size_t j = best_scale(job, range.first);
    size_t end = range.end;
    while (best_scale(job, end - 1) != j) {
      end = range.first + (end - range.first + 1) / 2;
    }
    for (; range.first < end; range.first++) {
      job->lower[range.first] = martingale_bound(job, j, range.first);
    }
  }
}

void cc_martingale_band(cc_runner *runner, size_t n, double alpha,
                        double *lower) {
  martingale_job job;
  job.lower = lower;
  job.n_scales = (size_t)ceil(log(4 * (double)n) / log(3)) + 1;
  for (size_t j = 0; j < job.n_scales; j++) {
    job.scale[j] = pow(3, (double)j) / (double)n;
    job.budget[j] =
        (double)n * log1p(job.scale[j]) + log(2 * (double)job.n_scales / alpha);
  }
  cc_for_each(runner, n, 10, martingale_bounds, &job);
}
