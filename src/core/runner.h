/* Runs loops on threads, in batches, and polls the caller between batches.
 *
 * `cost` is a rough time per item in nanoseconds. It sizes the batches and
 * keeps small loops on one thread. Neither it nor the number of threads changes
 * a result. */
#ifndef CC_RUNNER_H
#define CC_RUNNER_H

#include <stddef.h>

typedef struct cc_kernels cc_kernels;

typedef struct {
  const cc_kernels *kernels; /* the vector code for this processor */
  int threads;
  /* Called on the main thread with the finished share of the current loop. It
   * need not return, so a routine may own nothing but its workspace. */
  void (*poll)(void *listener, double done);
  void *listener;
  double unpolled_cost;
} cc_runner;

/* Items `first` to `end` - 1, given to a `worker` below the thread count. */
typedef struct {
  size_t first, end, worker;
} cc_range;

typedef void (*cc_task_fn)(const void *job, cc_range range);

/* Adds the terms of the range's items to `sums`. */
typedef void (*cc_sum_fn)(const void *job, cc_range range, double *sums);

enum { CC_MAX_SUMS = 64 };

/* A runner for use inside a task: one thread, and no polling. */
static inline cc_runner cc_inner_runner(const cc_kernels *kernels) {
  return (cc_runner){.kernels = kernels, .threads = 1};
}

void cc_for_each(cc_runner *runner, size_t n, double cost, cc_task_fn task,
                 const void *job);

/* The same on the main thread alone, for tasks that call R's own functions. */
void cc_for_each_unthreaded(cc_runner *runner, size_t n, double cost,
                            cc_task_fn task, const void *job);

/* Sets `n_sums` <= CC_MAX_SUMS sums over `n` items, added in an order that
 * depends on `n` alone. */
void cc_sum_over(cc_runner *runner, size_t n, double cost, cc_sum_fn add,
                 const void *job, size_t n_sums, double *sums);

#endif
