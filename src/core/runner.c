#include "runner.h"

#include "sizes.h"

#include <string.h>
#ifdef _OPENMP
#include <omp.h>
#endif

/* Nanoseconds of work between polls. */
static const double BATCH_COST = 5e7;

enum { TASKS_PER_THREAD = 8, MAX_SLICES = 64, MIN_SLICE = 1024 };

static void run_batch(size_t threads, cc_range batch, double cost,
                      cc_task_fn task, const void *job) {
#ifdef _OPENMP
  /* On a busy machine, waking a thread costs more than a short loop. */
  const double least_cost = 5e5;
  const size_t n = batch.end - batch.first;
  const size_t grain = cc_groups(n, threads * TASKS_PER_THREAD);
  if (threads > 1 && n > 1 && (double)n * cost >= least_cost) {
#pragma omp parallel for num_threads((int)threads) schedule(dynamic)
    for (size_t first = batch.first; first < batch.end; first += grain) {
      task(job, (cc_range){first, cc_min(first + grain, batch.end),
                           (size_t)omp_get_thread_num()});
    }
    return;
  }
#else
  (void)threads;
  (void)cost;
#endif
  task(job, batch);
}

void cc_for_each(cc_runner *runner, size_t n, double cost, cc_task_fn task,
                 const void *job) {
  const size_t threads = (size_t)runner->threads;
  const size_t batch_size = threads * ((size_t)(BATCH_COST / cost) + 1);
  for (size_t first = 0; first < n; first += batch_size) {
    const size_t end = cc_min(first + batch_size, n);
    run_batch(threads, (cc_range){first, end, 0}, cost, task, job);
    runner->unpolled_cost += (double)(end - first) * cost;
    if (runner->poll && runner->unpolled_cost >= BATCH_COST) {
      runner->unpolled_cost = 0;
      runner->poll(runner->listener, (double)end / (double)n);
    }
  }
}

void cc_for_each_unthreaded(cc_runner *runner, size_t n, double cost,
                            cc_task_fn task, const void *job) {
  cc_runner alone = *runner;
  alone.threads = 1;
  cc_for_each(&alone, n, cost, task, job);
  runner->unpolled_cost = alone.unpolled_cost;
}

typedef struct {
  cc_sum_fn add;
  const void *job;
  size_t n, slice_size, n_sums;
  double (*partial)[CC_MAX_SUMS];
} sum_job;

static void sum_slices(const void *data, cc_range slices) {
  const sum_job *const job = data;
  for (size_t slice = slices.first; slice < slices.end; slice++) {
    const size_t first = slice * job->slice_size;
    const size_t end = cc_min(first + job->slice_size, job->n);
    memset(job->partial[slice], 0, job->n_sums * sizeof(double));
    job->add(job->job, (cc_range){first, end, slices.worker},
             job->partial[slice]);
  }
}

void cc_sum_over(cc_runner *runner, size_t n, double cost, cc_sum_fn add,
                 const void *job, size_t n_sums, double *sums) {
  double partial[MAX_SLICES][CC_MAX_SUMS];
  const size_t slice_size =
      MIN_SLICE * cc_max(1, cc_groups(n, (size_t)MIN_SLICE * MAX_SLICES));
  const size_t n_slices = cc_groups(n, slice_size);
  const sum_job sliced = {add, job, n, slice_size, n_sums, partial};
  cc_for_each(runner, n_slices, cost * (double)slice_size, sum_slices, &sliced);
  for (size_t j = 0; j < n_sums; j++) {
    sums[j] = 0;
    for (size_t slice = 0; slice < n_slices; slice++) {
      sums[j] += partial[slice][j];
    }
  }
}
