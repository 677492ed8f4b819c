#include "escape.h"

#include "../variates.h"
#include "stationary.h"

#include <string.h>

enum { MAX_K = CC_MAX_FLOW_STATES, MAX_CELLS = MAX_K * MAX_K };

typedef struct {
  const cc_escape *particles;
  cc_variates tables;
  cc_gamma_law kept[MAX_CELLS], fresh[MAX_CELLS];
} escape_job;

static double largest_difference(const cc_escape *particles,
                                 const double *variates) {
  const size_t k = particles->k;
  double p[MAX_CELLS];
  double matrix[MAX_CELLS];
  double law[MAX_K];
  for (size_t i = 0; i < k; i++) {
    double total = 0;
    for (size_t j = 0; j < k; j++) {
      total += variates[i * k + j];
    }
    for (size_t j = 0; j < k; j++) {
      matrix[i * k + j] = p[i * k + j] = variates[i * k + j] / total;
    }
  }
  cc_stationary_law(matrix, k, law);
  double largest = 0;
  for (size_t i = 0; i < k; i++) {
    for (size_t j = 0; j < k; j++) {
      const double difference =
          fabs(law[i] * p[i * k + j] - particles->joint[i * k + j]);
      largest = difference > largest ? difference : largest;
    }
  }
  return largest;
}

static double propose(const escape_job *job, size_t cell, double variate,
                      cc_rng *rng) {
  if (job->particles->shape[cell] == 0) {
    return 0;
  }
  const double share =
      cc_beta_variate(&job->tables, job->kept[cell], job->fresh[cell], rng)
          .below;
  const cc_gamma_variate fresh = cc_gamma(&job->tables, job->fresh[cell], rng);
  return fmax(1e-280, variate * share + fresh.value * exp(fresh.log_scale));
}

static void move_particles(const void *data, cc_range range) {
  const escape_job *const job = data;
  const cc_escape *const particles = job->particles;
  const size_t n_cells = particles->k * particles->k;
  double proposal[MAX_CELLS] = {0};
  for (size_t i = range.first; i < range.end; i++) {
    cc_rng rng = cc_rng_stream(particles->seed, i);
    double *const variates = particles->variates + i * n_cells;
    particles->accepted[i] = 0;
    for (size_t move = 0; move < particles->n_moves; move++) {
      for (size_t cell = 0; cell < n_cells; cell++) {
        proposal[cell] = propose(job, cell, variates[cell], &rng);
      }
      const double score =
          particles->direction * largest_difference(particles, proposal);
      if (score > particles->level) {
        memcpy(variates, proposal, n_cells * sizeof(double));
        particles->score[i] = score;
        particles->accepted[i] += 1 / (double)particles->n_moves;
      }
    }
  }
}

void cc_escape_move(cc_runner *runner, const cc_escape *particles) {
  escape_job job = {.particles = particles};
  const size_t n_cells = particles->k * particles->k;
  cc_variates_init(&job.tables);
  for (size_t cell = 0; cell < n_cells; cell++) {
    job.kept[cell] = cc_gamma_law_of(particles->keep * particles->shape[cell]);
    job.fresh[cell] =
        cc_gamma_law_of((1 - particles->keep) * particles->shape[cell]);
  }
  cc_for_each(runner, particles->n, 50 * (double)(n_cells * particles->n_moves),
              move_particles, &job);
}
