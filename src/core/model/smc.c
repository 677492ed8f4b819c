#include "smc.h"

#include <string.h>

enum { MAX_STEPS = 500, T_DEGREES = 12 };

/* What adapts from one sweep to the next. */
typedef struct {
  const cc_smc *smc;
  cc_variates tables;
  cc_rng rng;
  double power;      /* of the likelihood */
  double step_scale; /* of the differences */
  int fresh_works;   /* whether draws from the t law are often accepted */
} sampler;

static cc_particles take_particles(cc_arena *arena, size_t n, size_t d) {
  return (cc_particles){cc_arena_take(arena, n * d, sizeof(double)),
                        cc_arena_take(arena, n, sizeof(double)),
                        cc_arena_take(arena, n, sizeof(double))};
}

void cc_smc_layout(cc_smc *smc, cc_arena *arena) {
  smc->before = take_particles(arena, smc->n, smc->d);
  smc->proposed = take_particles(arena, smc->n, smc->d);
  smc->mean = cc_arena_take(arena, smc->d, sizeof(double));
  smc->root = cc_arena_take(arena, smc->d * smc->d, sizeof(double));
  smc->noise = cc_arena_take(arena, smc->d, sizeof(double));
  smc->log_ratio = cc_arena_take(arena, smc->n, sizeof(double));
}

static void copy_particle(size_t d, cc_particles to, size_t i,
                          cc_particles from, size_t j) {
  memcpy(to.point + i * d, from.point + j * d, d * sizeof(double));
  to.log_prior[i] = from.log_prior[j];
  to.log_likelihood[i] = from.log_likelihood[j];
}

static void remember(const cc_smc *smc) {
  for (size_t i = 0; i < smc->n; i++) {
    copy_particle(smc->d, smc->before, i, smc->now, i);
  }
}

/* Sets the weights of a rise in the power, as `log_ratio`, scaled by `largest`.
 * Returns their sum, and their effective number in `effective`. */
static double weigh(const cc_smc *smc, double rise, double largest,
                    double *effective) {
  double total = 0;
  double squares = 0;
  for (size_t i = 0; i < smc->n; i++) {
    const double weight = smc->log_ratio[i] =
        exp(rise * (smc->now.log_likelihood[i] - largest));
    total += weight;
    squares += weight * weight;
  }
  *effective = total * total / squares;
  return total;
}

/* Raises the power and resamples. Returns the log of the mean weight. */
static double advance(sampler *s) {
  const cc_smc *const smc = s->smc;
  const double n = (double)smc->n;
  double largest = -INFINITY;
  for (size_t i = 0; i < smc->n; i++) {
    largest = fmax(largest, smc->now.log_likelihood[i]);
  }
  double effective;
  double rise = 1 - s->power;
  double total = weigh(smc, rise, largest, &effective);
  while (effective < 0.4 * n) {
    rise *= effective < 0.1 * n ? 0.25 : 0.8;
    total = weigh(smc, rise, largest, &effective);
  }
  s->power = rise == 1 - s->power ? 1 : s->power + rise;
  remember(smc);
  double left = cc_rng_uniform(&s->rng) * total / n;
  for (size_t i = 0, j = 0; i < smc->n; i++) {
    for (; j + 1 < smc->n && left > smc->log_ratio[j]; j++) {
      left -= smc->log_ratio[j];
    }
    copy_particle(smc->d, smc->now, i, smc->before, j);
    left += total / n;
  }
  return rise * largest + log(total / n);
}

/* Sets the particles' mean, and the lower Cholesky factor of their covariance.
 */
static void fit_spread(const cc_smc *smc) {
  const size_t d = smc->d;
  for (size_t a = 0; a < d; a++) {
    smc->mean[a] = 0;
    for (size_t i = 0; i < smc->n; i++) {
      smc->mean[a] += smc->now.point[i * d + a] / (double)smc->n;
    }
    for (size_t b = 0; b <= a; b++) {
      double covariance = 0;
      for (const double *x = smc->now.point; x < smc->now.point + smc->n * d;
           x += d) {
        covariance +=
            (x[a] - smc->mean[a]) * (x[b] - smc->mean[b]) / (double)smc->n;
      }
      double rest = covariance;
      for (size_t c = 0; c < b; c++) {
        rest -= smc->root[a * d + c] * smc->root[b * d + c];
      }
      smc->root[a * d + b] =
          b < a ? rest / smc->root[b * d + b]
                : sqrt(fmax(rest, 1e-14 * covariance + 1e-300));
    }
  }
}

/* Adds `scale` times a draw from the fitted normal law. */
static void add_noise(sampler *s, double scale, double *x) {
  const cc_smc *const smc = s->smc;
  for (size_t a = 0; a < smc->d; a++) {
    smc->noise[a] = scale * cc_normal(&s->tables, &s->rng);
    for (size_t b = 0; b <= a; b++) {
      x[a] += smc->root[a * smc->d + b] * smc->noise[b];
    }
  }
}

static double log_t_density(const cc_smc *smc, const double *x) {
  double distance = 0;
  for (size_t a = 0; a < smc->d; a++) {
    double rest = x[a] - smc->mean[a];
    for (size_t b = 0; b < a; b++) {
      rest -= smc->root[a * smc->d + b] * smc->noise[b];
    }
    smc->noise[a] = rest / smc->root[a * smc->d + a];
    distance += smc->noise[a] * smc->noise[a];
  }
  const double degrees = T_DEGREES + (double)smc->d;
  return -(degrees + (double)smc->d) / 2 * log1p(distance / degrees);
}

/* Each returns the log of the proposal's density backwards over that forwards.
 */

static double propose_fresh(sampler *s, const double *from, double *to) {
  const cc_smc *const smc = s->smc;
  const double half = (T_DEGREES + (double)smc->d) / 2;
  memcpy(to, smc->mean, smc->d * sizeof(double));
  add_noise(
      s,
      sqrt(half / cc_gamma(&s->tables, cc_gamma_law_of(half), &s->rng).value),
      to);
  return log_t_density(smc, from) - log_t_density(smc, to);
}

static double propose_difference(sampler *s, const double *from, double *to) {
  const cc_smc *const smc = s->smc;
  const double *const first =
      smc->before.point + cc_rng_below(&s->rng, smc->n) * smc->d;
  const double *const second =
      smc->before.point + cc_rng_below(&s->rng, smc->n) * smc->d;
  const double u = cc_rng_uniform(&s->rng);
  const double scale = u < 0.1 ? 1 : s->step_scale * exp(3 * u - 2);
  for (size_t a = 0; a < smc->d; a++) {
    to[a] = from[a] + scale * (first[a] - second[a]);
  }
  add_noise(s, 1e-3 * s->step_scale, to);
  return 0;
}

/* Returns the share of the moves that were accepted. */
static double sweep(sampler *s, int fresh) {
  const cc_smc *const smc = s->smc;
  for (size_t i = 0; i < smc->n; i++) {
    smc->log_ratio[i] = (fresh ? propose_fresh : propose_difference)(
        s, smc->now.point + i * smc->d, smc->proposed.point + i * smc->d);
  }
  smc->evaluate(smc->model, smc->n, smc->proposed);
  double accepted = 0;
  for (size_t i = 0; i < smc->n; i++) {
    const double gain =
        smc->proposed.log_likelihood[i] - smc->now.log_likelihood[i];
    const double log_ratio = smc->log_ratio[i] + smc->proposed.log_prior[i] -
                             smc->now.log_prior[i] + s->power * gain;
    if (gain > -INFINITY && log_ratio > -cc_exponential(&s->tables, &s->rng)) {
      copy_particle(smc->d, smc->now, i, smc->proposed, i);
      accepted += 1 / (double)smc->n;
    }
  }
  return accepted;
}

/* How often two particles' log likelihoods are still in the order in which they
 * began, less how often not: a rank correlation. */
static double memory(const cc_smc *smc) {
  double agreement = 0;
  for (size_t i = 0; i < smc->n; i++) {
    const size_t j = (i + smc->n / 2 - 1) % smc->n;
    const double product =
        (smc->now.log_likelihood[i] - smc->now.log_likelihood[j]) *
        (smc->before.log_likelihood[i] - smc->before.log_likelihood[j]);
    agreement += (product > 0) - (product < 0);
  }
  return agreement / (double)smc->n;
}

static void mix(sampler *s, double moves, cc_smc_report *report) {
  const cc_smc *const smc = s->smc;
  const size_t max_sweeps = (size_t)(moves * 30) + 10 * smc->d;
  fit_spread(smc);
  remember(smc);
  double accepted = 0;
  size_t sweeps = 0;
  for (; sweeps < max_sweeps && (accepted < moves || memory(smc) > 0.3);
       sweeps++) {
    const int fresh = sweeps == 0 || (s->fresh_works && sweeps % 3 != 2);
    const double share = sweep(s, fresh);
    if (fresh) {
      s->fresh_works = share > 0.15;
    } else {
      s->step_scale *= exp(2 * (share - 0.3));
    }
    /* A step along a difference goes only part of the way. */
    accepted += fresh ? share : share / sqrt((double)smc->d);
  }
  report->n_sweeps += sweeps;
  report->n_stuck += accepted < moves;
}

cc_smc_report cc_smc_run(const cc_smc *smc, int repeated) {
  sampler s = {.smc = smc,
               .rng = cc_rng_stream(smc->seed, 0),
               .step_scale = 1.5 / sqrt((double)smc->d)};
  cc_variates_init(&s.tables);
  cc_smc_report report = {0};
  for (int round = 0; repeated && round < 4; round++) {
    mix(&s, 2, &report);
  }
  for (; s.power < 1 && report.n_steps < MAX_STEPS; report.n_steps++) {
    report.log_evidence += advance(&s);
    mix(&s, s.power < 1 ? smc->moves : 2 * smc->moves, &report);
  }
  report.finished = s.power == 1;
  return report;
}
