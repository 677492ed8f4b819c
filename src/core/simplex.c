#include "simplex.h"

#include "simd/kernels.h"
#include "sizes.h"

/* Draws are made this many at a time, so that each write fills a cache line.
 * Wide tiles get fewer rows, so that they stay in the cache. */
enum { TILE = 8, TILE_CELLS = 1 << 17, WIDE = 1 << 14 };

size_t cc_summary_size(cc_summary summary, size_t n_cells) {
  if (summary.kind <= CC_LOG_CELLS) {
    return n_cells;
  }
  return summary.kind <= CC_QUANTILE ? summary.n_terms : 1;
}

void cc_simplex_layout(cc_simplex_sampler *sampler, cc_arena *arena,
                       const cc_runner *runner) {
  const cc_simplex_law law = sampler->law;
  sampler->kernels = runner->kernels;
  sampler->variates = cc_arena_take(arena, 1, sizeof(cc_variates));
  sampler->gamma = cc_arena_take(
      arena, cc_simplex_shapes(law.n_cells, law.group), sizeof(cc_gamma_law));
  sampler->tile =
      sampler->summary.kind <= CC_LOG_CELLS
          ? cc_min(cc_min(TILE, sampler->n_draws), TILE_CELLS / law.n_cells + 2)
          : 1;
  /* The values and their log scales, and a gap that parts the workers' lines.
   */
  sampler->scratch_size = 2 * sampler->tile * law.n_cells + 32;
  sampler->scratch = cc_arena_take(
      arena, (size_t)runner->threads * sampler->scratch_size, sizeof(double));
}

/* Sets gamma variates whose largest log scale is 0. Returns whether any is not.
 */
static int draw_gammas(const cc_simplex_sampler *sampler, size_t first,
                       cc_rng *stream, double *restrict value,
                       double *restrict log_scale) {
  cc_rng rng = *stream;
  double largest = -INFINITY;
  int scaled = 0;
  const cc_variates *const tables = sampler->variates;
  const cc_gamma_law *const gamma = sampler->gamma + first;
  const size_t n = sampler->law.group;
  for (size_t i = 0; i < n; i++) {
    const cc_gamma_variate x = cc_gamma(tables, gamma[i], &rng);
    value[i] = x.value;
    log_scale[i] = x.log_scale;
    largest = x.log_scale > largest ? x.log_scale : largest;
    scaled |= x.log_scale < 0;
  }
  for (size_t i = 0; largest < 0 && i < n; i++) {
    log_scale[i] -= largest;
  }
  *stream = rng;
  return scaled;
}

static void draw_tree(const cc_simplex_sampler *sampler, cc_rng *rng,
                      double *p) {
  p[0] = 1;
  for (size_t width = 1; width < sampler->law.n_cells; width *= 2) {
    const cc_gamma_law *const level = sampler->gamma + 2 * width - 2;
    for (size_t node = width; node-- > 0;) {
      const cc_tails split = cc_beta_variate(sampler->variates, level[2 * node],
                                             level[2 * node + 1], rng);
      p[2 * node + 1] = p[node] * split.above;
      p[2 * node] = p[node] * split.below;
    }
  }
}

/* Sets `n_rows` draws, one after another. Normalising them in a second sweep
 * lets the stores of the first settle before they are read as vectors. */
static void draw_tile(const cc_simplex_sampler *sampler, size_t first_row,
                      size_t n_rows, double *p) {
  const cc_simplex_law law = sampler->law;
  double *const log_scale = p + sampler->tile * law.n_cells;
  int scaled = 0;
  for (size_t row = 0; row < n_rows; row++) {
    cc_rng rng = cc_rng_stream(law.seed, first_row + row);
    const size_t at = row * law.n_cells;
    if (law.group == 0) {
      draw_tree(sampler, &rng, p + at);
    }
    for (size_t first = 0; law.group > 0 && first < law.n_cells;
         first += law.group) {
      scaled |= draw_gammas(sampler, first, &rng, p + at + first,
                            log_scale + at + first);
    }
  }
  if (law.group > 0) {
    sampler->kernels->normalise(p, scaled ? log_scale : NULL,
                                n_rows * law.n_cells, law.group,
                                sampler->summary.kind == CC_LOG_CELLS);
  }
}

static void cdf_at(cc_summary summary, const double *p, size_t n, double *out,
                   size_t stride) {
  double below = 0;
  size_t cell = 0;
  for (size_t j = 0; j < summary.n_terms; j++) {
    const double t = summary.term[j];
    for (; cell < n && (double)(cell + 1) <= t; cell++) {
      below += p[cell];
    }
    out[j * stride] =
        cell < n ? fmin(1, below + (t - (double)cell) * p[cell]) : 1;
  }
}

static void quantile_at(cc_summary summary, const double *p, size_t n,
                        double *out, size_t stride) {
  double below = 0;
  size_t cell = 0;
  for (size_t j = 0; j < summary.n_terms; j++) {
    for (; cell + 1 < n && below + p[cell] < summary.term[j]; cell++) {
      below += p[cell];
    }
    out[j * stride] =
        (double)cell + fmin(1, (summary.term[j] - below) / p[cell]);
  }
}

static double band_distance(const double *term, const double *p, size_t n) {
  double below = 0;
  double largest = 0;
  for (size_t i = 0; i < n; i++) {
    below += p[i];
    const double distance = fabs(below - term[i]) / term[n + i];
    largest = distance > largest ? distance : largest;
  }
  return largest;
}

static double largest_sum(const cc_simplex_sampler *sampler, const double *p) {
  const size_t n = sampler->law.n_cells;
  const size_t group = sampler->law.group > 0 ? sampler->law.group : n;
  cc_summary summary = sampler->summary;
  double largest = sampler->kernels->cell_sum(summary, p, group);
  for (size_t first = group; first < n; first += group) {
    summary.term += summary.n_terms > 0 ? group : 0;
    largest =
        fmax(largest, sampler->kernels->cell_sum(summary, p + first, group));
  }
  return largest;
}

typedef struct {
  const cc_simplex_sampler *sampler;
  double *result;
  size_t first_tile, n_tiles; /* of one round of wide draws */
} sample_job;

static void keep_cells(const cc_simplex_sampler *sampler, const double *p,
                       size_t n_rows, cc_range cells, double *out) {
  const size_t n = sampler->law.n_cells;
  for (size_t cell = cells.first; cell < cells.end; cell++) {
    for (size_t row = 0; row < n_rows; row++) {
      out[row + cell * sampler->n_draws] = p[row * n + cell];
    }
  }
}

static void keep_tile(const cc_simplex_sampler *sampler, const double *p,
                      size_t n_rows, double *out) {
  const cc_summary summary = sampler->summary;
  const size_t n = sampler->law.n_cells;
  switch (summary.kind) {
  case CC_CELLS:
  case CC_LOG_CELLS:
    keep_cells(sampler, p, n_rows, (cc_range){0, n, 0}, out);
    break;
  case CC_CDF:
    cdf_at(summary, p, n, out, sampler->n_draws);
    break;
  case CC_QUANTILE:
    quantile_at(summary, p, n, out, sampler->n_draws);
    break;
  case CC_BAND:
    *out = band_distance(summary.term, p, n);
    break;
  default:
    *out = largest_sum(sampler, p);
  }
}

static size_t rows_from(const cc_simplex_sampler *sampler, size_t row) {
  return cc_min(sampler->tile, sampler->n_draws - row);
}

static void sample_tiles(const void *data, cc_range tiles) {
  const sample_job *const job = data;
  const cc_simplex_sampler *const sampler = job->sampler;
  double *const p = sampler->scratch + tiles.worker * sampler->scratch_size;
  for (size_t tile = tiles.first; tile < tiles.end; tile++) {
    const size_t row = tile * sampler->tile;
    const size_t n_rows = rows_from(sampler, row);
    draw_tile(sampler, row, n_rows, p);
    keep_tile(sampler, p, n_rows, job->result + row);
  }
}

static void draw_round(const void *data, cc_range slots) {
  const sample_job *const job = data;
  const cc_simplex_sampler *const sampler = job->sampler;
  for (size_t slot = slots.first; slot < slots.end; slot++) {
    const size_t row = (job->first_tile + slot) * sampler->tile;
    draw_tile(sampler, row, rows_from(sampler, row),
              sampler->scratch + slot * sampler->scratch_size);
  }
}

static void keep_round(const void *data, cc_range cells) {
  const sample_job *const job = data;
  const cc_simplex_sampler *const sampler = job->sampler;
  for (size_t slot = 0; slot < job->n_tiles; slot++) {
    const size_t row = (job->first_tile + slot) * sampler->tile;
    keep_cells(sampler, sampler->scratch + slot * sampler->scratch_size,
               rows_from(sampler, row), cells, job->result + row);
  }
}

void cc_simplex_sample(cc_runner *runner, const cc_simplex_sampler *sampler,
                       double *result) {
  const cc_simplex_law law = sampler->law;
  const size_t n_shapes = cc_simplex_shapes(law.n_cells, law.group);
  cc_variates_init(sampler->variates);
  for (size_t i = 0; i < n_shapes; i++) {
    sampler->gamma[i] = cc_gamma_law_of(law.shape[i]);
  }
  sample_job job = {.sampler = sampler};
  job.result = result;
  const size_t n_tiles = cc_groups(sampler->n_draws, sampler->tile);
  const double cost = (10 + 8 * (double)(n_shapes + sampler->summary.n_terms)) *
                      (double)sampler->tile;
  if (sampler->summary.kind > CC_LOG_CELLS || law.n_cells < WIDE) {
    cc_for_each(runner, n_tiles, cost, sample_tiles, &job);
    return;
  }
  /* A wide tile touches much of the result. Writing it by columns keeps threads
   * off each other's cache lines, and polls while fresh pages come in. */
  for (; job.first_tile < n_tiles; job.first_tile += job.n_tiles) {
    job.n_tiles = cc_min((size_t)runner->threads, n_tiles - job.first_tile);
    cc_for_each(runner, job.n_tiles, cost, draw_round, &job);
    cc_for_each(runner, law.n_cells,
                20 + (job.first_tile == 0 ? (double)sampler->n_draws : 0),
                keep_round, &job);
  }
}
