#include "stationary.h"

#include <math.h>
#include <string.h>

/* Stands in for a possible move whose probability has underflowed. */
static const double LEAST = 1e-280;

double cc_eliminate_states(double *matrix, size_t k) {
  double log_weight = 0;
  for (size_t last = k - 1; last > 0; last--) {
    double *const leaving = matrix + last * k;
    double exit = 0;
    for (size_t j = 0; j < last; j++) {
      exit += leaving[j];
    }
    leaving[last] = exit = fmax(exit, LEAST);
    log_weight += log(exit);
    for (size_t i = 0; i < last; i++) {
      double *const row = matrix + i * k;
      const double detour = row[last] / exit;
#ifdef _OPENMP
#pragma omp simd
#endif
      for (size_t j = 0; j < last; j++) {
        row[j] += detour * leaving[j];
      }
    }
  }
  return log_weight;
}

/* Brings the eliminated states back one by one, keeping the law normalised. */
void cc_stationary_law(double *matrix, size_t k, double *law) {
  cc_eliminate_states(matrix, k);
  law[0] = 1;
  for (size_t last = 1; last < k; last++) {
    double inflow = 0;
    for (size_t i = 0; i < last; i++) {
      inflow += law[i] * matrix[i * k + last];
    }
    const double exit = matrix[last * k + last];
    for (size_t i = 0; i < last; i++) {
      law[i] *= exit / (exit + inflow);
    }
    law[last] = inflow / (exit + inflow);
  }
}

static void solve_rows(const void *data, cc_range rows) {
  const cc_stationary_job *const job = data;
  const size_t k = job->k;
  double *const matrix = job->workspace + rows.worker * (k * k + k);
  double *const law = matrix + k * k;
  for (size_t row = rows.first; row < rows.end; row++) {
    for (size_t cell = 0; cell < k * k; cell++) {
      const double p = job->matrices[row + cell * job->n];
      matrix[cell] = job->possible[cell] != 0 && p < LEAST ? LEAST : p;
    }
    cc_stationary_law(matrix, k, law);
    for (size_t i = 0; i < k; i++) {
      job->laws[row + i * job->n] = law[i];
    }
  }
}

void cc_stationary_laws(cc_runner *runner, const cc_stationary_job *job) {
  const double k = (double)job->k;
  cc_for_each(runner, job->n, k * (10 + k * (2 + k / 6)), solve_rows, job);
}

/* The order changes little from one step to the next. */
static void sort_downwards(size_t *order, size_t k, const double *value) {
  for (size_t i = 1; i < k; i++) {
    const size_t state = order[i];
    size_t j = i;
    for (; j > 0 && value[order[j - 1]] < value[state]; j--) {
      order[j] = order[j - 1];
    }
    order[j] = state;
  }
}

/* The largest mean rise in `value` over one step from `state`. */
static double best_rise(const cc_box_job *job, size_t state,
                        const size_t *order, const double *value) {
  const double *const lower = job->lower + state * job->k;
  const double *const upper = job->upper + state * job->k;
  double spare = 1;
  double rise = 0;
  for (size_t j = 0; j < job->k; j++) {
    spare -= lower[j];
    rise += lower[j] * (value[j] - value[state]);
  }
  for (size_t rank = 0; rank < job->k && spare > 0; rank++) {
    const size_t j = order[rank];
    const double extra =
        upper[j] - lower[j] < spare ? upper[j] - lower[j] : spare;
    spare -= extra;
    rise += extra * (value[j] - value[state]);
  }
  return rise;
}

/* The work, in operations, that one limit may take. */
static double budget(size_t k) { return fmax(3e7, 30 * (double)(k * k)); }

/* Bounds the largest long-run mean of `reward`, earned in the state `target`.
 */
static double largest_gain(const cc_box_job *job, size_t target, double reward,
                           size_t worker) {
  const size_t k = job->k;
  double *const value = job->workspace + 2 * k * worker;
  double *const gain = value + k;
  size_t *const order = job->order + k * worker;
  for (size_t i = 0; i < k; i++) {
    value[i] = 0;
    order[i] = i;
  }
  double bound = INFINITY;
  size_t stalled = 0;
  const size_t max_steps = (size_t)(budget(k) / (double)(k * k + 20));
  for (size_t step = 0; step < max_steps && stalled < 100 + 2 * k; step++) {
    sort_downwards(order, k, value);
    double most = -INFINITY;
    double least = INFINITY;
    for (size_t i = 0; i < k; i++) {
      gain[i] = (i == target ? reward : 0) + best_rise(job, i, order, value);
      most = gain[i] > most ? gain[i] : most;
      least = gain[i] < least ? gain[i] : least;
    }
    stalled = most < bound - 1e-12 ? 0 : stalled + 1;
    bound =
        fmin(bound, most + 1e-14 * (1 + value[order[0]] - value[order[k - 1]]));
    if (most - least < 1e-8) {
      break;
    }
    for (size_t i = 0; i < k; i++) {
      value[i] += 0.9 * (gain[i] - most); /* damped, for periodic chains */
    }
  }
  return bound;
}

static void bound_states(const void *data, cc_range tasks) {
  const cc_box_job *const job = data;
  for (size_t task = tasks.first; task < tasks.end; task++) {
    const int upper = task >= job->k;
    const double reward = upper ? 1 : -1;
    const double limit =
        reward *
        largest_gain(job, upper ? task - job->k : task, reward, tasks.worker);
    job->limits[task] = fmax(0, fmin(limit, 1));
  }
}

void cc_stationary_range(cc_runner *runner, const cc_box_job *job) {
  cc_for_each(runner, 2 * job->k, 200 * (double)(job->k * job->k), bound_states,
              job);
}

static void step_into(const void *data, cc_range states) {
  const cc_step_job *const job = data;
  const size_t n = job->n;
  for (size_t to = states.first; to < states.end; to++) {
    double *const next = memset(job->next + to * n, 0, n * sizeof(double));
    for (size_t from = 0; from < job->k; from++) {
      const double *const law = job->laws + from * n;
      const double *const move = job->matrices + (from * job->k + to) * n;
#ifdef _OPENMP
#pragma omp simd
#endif
      for (size_t i = 0; i < n; i++) {
        next[i] += law[i] * move[i];
      }
    }
  }
}

void cc_step_laws(cc_runner *runner, const cc_step_job *job) {
  cc_for_each(runner, job->k, (double)(job->n * job->k), step_into, job);
}
