#include "boundary.h"

#include "variates.h"

#include <string.h>

enum { CELLS = CC_BOUNDARY_CELLS, KNOTS = CELLS + 1 };

typedef struct {
  cc_rng rng;
  double gap[2];
  double path[KNOTS], z[KNOTS]; /* before and after reflection */
  double area[CELLS];           /* the mean of exp(Z) in each cell */
  double load[KNOTS];           /* the sum of Z over the sample is load . z */
} chain_state;

typedef struct {
  const cc_boundary *model;
  cc_variates tables;
  size_t n_rows;
  chain_state *chain;
  double *gaps;
} boundary_job;

static double reflect(double value, double bound) {
  return bound - fabs(remainder(value - bound, 4 * bound));
}

static double mean_exp(double from, double to) {
  return exp(from) *
         (fabs(to - from) > 1e-9 ? expm1(to - from) / (to - from) : 1);
}

static double support_width(const cc_boundary *model, const double *gap) {
  return model->x[model->n - 1] + gap[0] + gap[1];
}

static size_t count_below(const cc_boundary *model, size_t low, double value) {
  size_t high = model->n;
  while (low < high) {
    const size_t middle = low + (high - low) / 2;
    if (model->x[middle] < value) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static void set_loads(const cc_boundary *model, const double *gap,
                      double *load) {
  const double step = support_width(model, gap) / CELLS;
  load[0] = 0;
  for (size_t cell = 0, first = 0; cell < CELLS; cell++) {
    const double start = (double)cell * step - gap[0];
    const size_t end =
        cell + 1 < CELLS ? count_below(model, first, start + step) : model->n;
    const double count = (double)(end - first);
    load[cell + 1] =
        (model->running[end] - model->running[first] - count * start) / step;
    load[cell] += count - load[cell + 1];
    first = end;
  }
}

static int accepts(const boundary_job *job, chain_state *state,
                   double log_ratio) {
  return log_ratio > -cc_exponential(&job->tables, &state->rng);
}

/* Adds a hat of random height that peaks at `center` and reaches `reach` knots.
 */
static void move_path(const boundary_job *job, chain_state *state, int center,
                      int reach) {
  const double n = (double)job->model->n;
  const int shifts_all = reach > CELLS;
  const double precision = 2.0 * CELLS / reach + n * reach / (2.0 * CELLS);
  const double step =
      shifts_all
          ? job->model->bound * exp(-cc_rng_uniform(&state->rng) * log(n + 1))
          : 1 / sqrt(precision);
  const double height = 2.4 * step * cc_normal(&job->tables, &state->rng);
  const int first = center > reach ? center - reach : 0;
  const int last = center + reach < CELLS ? center + reach : CELLS;
  double path[KNOTS];
  double z[KNOTS];
  double area[CELLS];
  memcpy(area, state->area, sizeof area);
  double log_ratio = 0;
  for (int k = first; k <= last; k++) {
    path[k] =
        state->path[k] +
        height * (shifts_all ? 1 : 1 - fabs((double)(k - center)) / reach);
    z[k] = reflect(path[k], job->model->bound);
    log_ratio += state->load[k] * (z[k] - state->z[k]);
    if (k > first) {
      const double rise = path[k] - path[k - 1];
      const double old_rise = state->path[k] - state->path[k - 1];
      log_ratio -= (rise * rise - old_rise * old_rise) * CELLS / 2;
      area[k - 1] = mean_exp(z[k - 1], z[k]);
    }
  }
  double total = 0;
  double old_total = 0;
  for (int cell = 0; cell < CELLS; cell++) {
    total += area[cell];
    old_total += state->area[cell];
  }
  if (accepts(job, state, log_ratio - n * log(total / old_total))) {
    const size_t bytes = (size_t)(last - first + 1) * sizeof(double);
    memcpy(state->path + first, path + first, bytes);
    memcpy(state->z + first, z + first, bytes);
    memcpy(state->area, area, sizeof area);
  }
}

static void move_end(const boundary_job *job, chain_state *state, int side) {
  const cc_boundary *const model = job->model;
  double gap[] = {state->gap[0], state->gap[1]};
  double log_ratio = 0;
  if (model->known) {
    const double slack = model->width - model->x[model->n - 1];
    gap[0] = slack * cc_rng_uniform(&state->rng);
    gap[1] = slack - gap[0];
  } else {
    log_ratio = 2.5 * cc_normal(&job->tables, &state->rng);
    gap[side] *= exp(log_ratio);
    if (support_width(model, gap) > model->width) {
      return;
    }
    log_ratio -= (double)model->n * log1p((gap[side] - state->gap[side]) /
                                          support_width(model, state->gap));
  }
  double load[KNOTS];
  set_loads(model, gap, load);
  for (int k = 0; k < KNOTS; k++) {
    log_ratio += (load[k] - state->load[k]) * state->z[k];
  }
  if (accepts(job, state, log_ratio)) {
    memcpy(state->gap, gap, sizeof gap);
    memcpy(state->load, load, sizeof load);
  }
}

static void sweep(const void *data, size_t chain, size_t draw) {
  const boundary_job *const job = data;
  chain_state *const state = &job->chain[chain];
  move_path(job, state, 0, 2 * CELLS);
  for (int reach = CELLS; reach > 0; reach /= 2) {
    for (int center = 0; center <= CELLS; center += reach) {
      move_path(job, state, center, reach);
    }
    move_end(job, state, 0);
    move_end(job, state, 1);
  }
  if (draw != CC_NO_DRAW) {
    job->gaps[draw] = state->gap[0];
    job->gaps[job->n_rows + draw] = state->gap[1];
  }
}

static void start_chain(const boundary_job *job, size_t chain) {
  const cc_boundary *const model = job->model;
  chain_state *const state = &job->chain[chain];
  state->rng = cc_rng_stream(model->seed, chain);
  const double range = model->x[model->n - 1];
  const double slack = model->width - range;
  const double room = model->known || range == 0
                          ? slack
                          : fmin(slack, 4 * range / (double)model->n);
  state->gap[0] = room * cc_rng_uniform(&state->rng);
  state->gap[1] = (room - state->gap[0]) * (model->known ? 1 : 0.9);
  const double level = model->bound * (cc_rng_uniform(&state->rng) - 0.5);
  for (int k = 0; k < KNOTS; k++) {
    state->path[k] = state->z[k] = level;
  }
  for (int cell = 0; cell < CELLS; cell++) {
    state->area[cell] = exp(level);
  }
  set_loads(model, state->gap, state->load);
}

void cc_boundary_sample(cc_runner *runner, const cc_boundary *model,
                        cc_schedule schedule, double *gaps) {
  chain_state chain[CC_CHAINS];
  boundary_job job = {
      .model = model, .n_rows = CC_CHAINS * schedule.n_draws, .chain = chain};
  job.gaps = gaps;
  cc_variates_init(&job.tables);
  for (size_t c = 0; c < CC_CHAINS; c++) {
    start_chain(&job, c);
  }
  cc_run_chains(runner, schedule, 3e4, sweep, &job);
}
