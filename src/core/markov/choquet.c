#include "choquet.h"

#include <string.h>

enum { MAX_STATES = CC_MAX_CHOQUET_STATES };

/* Sticks are broken until this share of the unoccupied weight is left. */
static const double LEFT_OVER = 1e-9;

typedef struct {
  cc_choquet *sampler;
  cc_variates variates;
  size_t n_targets[MAX_STATES];
  uint8_t targets[MAX_STATES][MAX_STATES];
  double *draws;
} choquet_job;

void cc_choquet_layout(cc_choquet *sampler, cc_arena *arena) {
  sampler->capacity =
      3 * sampler->k * sampler->k + (size_t)(80 * (sampler->concentration + 2));
  for (size_t c = 0; c < CC_CHAINS; c++) {
    sampler->chain[c].atom =
        cc_arena_take(arena, sampler->capacity, sizeof(cc_atom));
  }
}

static uint8_t any_target(const choquet_job *job, size_t row, cc_rng *rng) {
  return job->targets[row][cc_rng_below(rng, job->n_targets[row])];
}

/* Starts from matrices that fit the data: each row's frequencies, in a random
 * order, are laid along one unit stick, which is cut wherever any row changes.
 */
static void start_chain(const choquet_job *job, cc_choquet_chain *chain) {
  const cc_choquet *const s = job->sampler;
  double left[MAX_STATES][MAX_STATES];
  cc_atom next = {0};
  for (size_t row = 0; row < s->k; row++) {
    double total = 0;
    for (size_t j = 0; j < s->k; j++) {
      const double count = s->counts[row * s->k + j];
      left[row][j] = s->possible[row * s->k + j] != 0
                         ? cc_gamma(&job->variates, cc_gamma_law_of(count + 1),
                                    &chain->rng)
                               .value
                         : 0;
      total += left[row][j];
    }
    for (size_t j = 0; j < s->k; j++) {
      left[row][j] /= total;
    }
    next.target[row] = any_target(job, row, &chain->rng);
  }
  for (chain->n_atoms = 0;; chain->atom[chain->n_atoms++] = next) {
    next.weight = 1;
    for (size_t row = 0; row < s->k; row++) {
      for (size_t tried = 0; tried < s->k && left[row][next.target[row]] <= 0;
           tried++) {
        next.target[row] = (uint8_t)((next.target[row] + 1U) % s->k);
      }
      next.weight = fmin(next.weight, left[row][next.target[row]]);
    }
    if (next.weight <= 0) {
      return;
    }
    for (size_t row = 0; row < s->k; row++) {
      left[row][next.target[row]] -= next.weight;
    }
  }
}

/* Sets one row of the mixture, and each atom's running sum within its cell. */
static void sum_row(const cc_choquet_chain *chain, size_t row, double *p) {
  memset(p, 0, MAX_STATES * sizeof *p);
  for (cc_atom *atom = chain->atom; atom < chain->atom + chain->n_atoms;
       atom++) {
    atom->running_sum = p[atom->target[row]] += atom->weight;
  }
}

static void allocate(const choquet_job *job, cc_choquet_chain *chain) {
  const cc_choquet *const s = job->sampler;
  for (size_t row = 0; row < s->k; row++) {
    double p[MAX_STATES];
    double left[MAX_STATES];
    sum_row(chain, row, p);
    memcpy(left, s->counts + row * s->k, s->k * sizeof *left);
    for (size_t t = chain->n_atoms; t-- > 0;) {
      cc_atom *const atom = &chain->atom[t];
      double *const unplaced = &left[atom->target[row]];
      const double count =
          *unplaced > 0 ? cc_binomial_variate(&job->variates, *unplaced,
                                              atom->weight / atom->running_sum,
                                              &chain->rng)
                        : 0;
      *unplaced -= count;
      atom->count = (row > 0 ? atom->count : 0) + count;
      atom->used[row] = count > 0;
    }
  }
}

static void draw_weights(const choquet_job *job, cc_choquet_chain *chain) {
  const cc_choquet *const s = job->sampler;
  size_t n = 0;
  double total = 0;
  for (size_t t = 0; t < chain->n_atoms; t++) {
    if (chain->atom[t].count > 0) {
      chain->atom[n] = chain->atom[t];
      total += chain->atom[n].weight =
          cc_gamma(&job->variates, cc_gamma_law_of(chain->atom[n].count),
                   &chain->rng)
              .value;
      n++;
    }
  }
  const cc_gamma_variate rest =
      cc_gamma(&job->variates, cc_gamma_law_of(s->concentration), &chain->rng);
  const double unoccupied =
      n > 0 ? fmax(rest.value * exp(rest.log_scale), 1e-200) : 1;
  double stick = 1;
  while (stick > 0 && n < s->capacity) {
    double kept = stick * exp(-cc_exponential(&job->variates, &chain->rng) /
                              s->concentration);
    kept = kept < LEFT_OVER || n + 1 == s->capacity ? 0 : kept;
    chain->atom[n++] = (cc_atom){.weight = unoccupied * (stick - kept)};
    stick = kept;
  }
  chain->n_atoms = n;
  for (cc_atom *atom = chain->atom; atom < chain->atom + n; atom++) {
    atom->weight /= total + unoccupied;
    for (size_t row = 0; row < s->k; row++) {
      atom->target[row] = atom->used[row] ? atom->target[row]
                                          : any_target(job, row, &chain->rng);
    }
  }
}

/* The change in count * log(p) when p grows by `step`. */
static double log_change(double count, double p, double step) {
  if (count == 0) {
    return 0;
  }
  return p + step > 1e-14 * p ? count * log1p(step / p) : -INFINITY;
}

/* Each atom proposes a new target, or to trade targets with another. */
static void move_targets(const choquet_job *job, cc_choquet_chain *chain,
                         size_t row) {
  const double *const count = job->sampler->counts + row * job->sampler->k;
  double p[MAX_STATES];
  sum_row(chain, row, p);
  for (cc_atom *atom = chain->atom; atom < chain->atom + chain->n_atoms;
       atom++) {
    const size_t pick = cc_rng_below(&chain->rng, 2 * chain->n_atoms);
    cc_atom *const other = pick < chain->n_atoms ? chain->atom + pick : NULL;
    const uint8_t from = atom->target[row];
    const uint8_t to =
        other ? other->target[row] : any_target(job, row, &chain->rng);
    const double step = atom->weight - (other ? other->weight : 0);
    if (from != to && log_change(count[from], p[from], -step) +
                              log_change(count[to], p[to], step) >
                          -cc_exponential(&job->variates, &chain->rng)) {
      p[from] -= step;
      p[to] += step;
      atom->target[row] = to;
      if (other) {
        other->target[row] = from;
      }
    }
  }
}

static void record(const choquet_job *job, const cc_choquet_chain *chain,
                   size_t draw) {
  const cc_choquet *const s = job->sampler;
  for (size_t row = 0; row < s->k; row++) {
    double p[MAX_STATES];
    sum_row(chain, row, p);
    for (size_t j = 0; j < s->k; j++) {
      job->draws[draw + (row * s->k + j) * s->schedule.n_draws * CC_CHAINS] =
          fmin(p[j], 1);
    }
  }
}

static void sweep(const void *data, size_t index, size_t draw) {
  const choquet_job *const job = data;
  cc_choquet_chain chain = job->sampler->chain[index];
  allocate(job, &chain);
  draw_weights(job, &chain);
  for (size_t row = 0; row < job->sampler->k; row++) {
    move_targets(job, &chain, row);
  }
  if (draw != CC_NO_DRAW) {
    record(job, &chain, draw);
  }
  job->sampler->chain[index] = chain;
}

void cc_choquet_sample(cc_runner *runner, cc_choquet *sampler, double *draws) {
  choquet_job job = {.sampler = sampler};
  job.draws = draws;
  cc_variates_init(&job.variates);
  const size_t k = sampler->k;
  for (size_t cell = 0; cell < k * k; cell++) {
    if (sampler->possible[cell] != 0) {
      job.targets[cell / k][job.n_targets[cell / k]++] = (uint8_t)(cell % k);
    }
  }
  for (size_t c = 0; c < CC_CHAINS; c++) {
    sampler->chain[c].rng = cc_rng_stream(sampler->seed, c);
    start_chain(&job, &sampler->chain[c]);
  }
  cc_run_chains(runner, sampler->schedule, 20 * (double)(sampler->capacity * k),
                sweep, &job);
}
