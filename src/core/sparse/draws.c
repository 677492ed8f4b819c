#include "draws.h"

#include "../sizes.h"
#include "slab_law.h"

#include <math.h>
#include <string.h>

/* A task covers this many rows of one block, or of one column. */
enum { TILE_ROWS = 1024 };

/* Each stage has its own family of streams; piece p uses STAGES + p. */
enum { URN_STAGE, SLAB_STAGE, STAGES };

typedef struct {
  const cc_size_walk *walk;
  const cc_sparse_draws *out;
  int32_t piece;
} draw_job;

/* The rows of a tile; its block or column goes to `across`. */
static cc_range tile_rows(const cc_sparse_draws *out, size_t tile,
                          size_t *across) {
  const size_t per_column = cc_groups(out->n_draws, TILE_ROWS);
  const size_t first = tile % per_column * TILE_ROWS;
  *across = tile / per_column;
  return (cc_range){first, cc_min(first + TILE_ROWS, out->n_draws), 0};
}

static void clear_cells(const void *data, cc_range cells) {
  const cc_sparse_draws *const out = data;
  memset(out->draws + cells.first, 0,
         (cells.end - cells.first) * sizeof(double));
}

static ptrdiff_t draw_size(cc_window posterior, double uniform) {
  ptrdiff_t drawn = posterior.first;
  for (ptrdiff_t size = posterior.first; size < posterior.end && uniform >= 0;
       size++) {
    if (*cc_at(posterior, size) > 0) {
      uniform -= *cc_at(posterior, size);
      drawn = size;
    }
  }
  return drawn;
}

/* Leaves each block's number of signals in the block's first column. */
static void scatter_to_blocks(const void *data, cc_range rows) {
  const draw_job *const job = data;
  const cc_sparse_draws *const out = job->out;
  const cc_forest *const forest = &job->walk->forest;
  const uint64_t seed = cc_subseed(out->seed, STAGES + (uint64_t)job->piece);
  for (size_t row = rows.first; row < rows.end; row++) {
    cc_rng rng = cc_rng_stream(cc_subseed(seed, 0), row);
    if (job->piece > 0) {
      if (cc_rng_uniform(&rng) > job->walk->share) {
        continue;
      }
      for (size_t i = 0; i < out->data->n; i++) {
        out->draws[row + i * out->n_draws] = 0;
      }
    }
    const ptrdiff_t size =
        draw_size(job->walk->posterior, cc_rng_uniform(&rng));
    out->piece[row] = job->piece;
    out->size[row] = (int32_t)size;
    cc_tree_scatter(&forest->top, size, &rng, out->draws + row,
                    forest->block_size * out->n_draws);
  }
}

/* Replaces those numbers by a 1 at each signal. */
static void scatter_in_blocks(const void *data, cc_range tiles) {
  const draw_job *const job = data;
  const cc_sparse_draws *const out = job->out;
  const cc_forest *const forest = &job->walk->forest;
  const uint64_t seed = cc_subseed(out->seed, STAGES + (uint64_t)job->piece);
  for (size_t tile = tiles.first; tile < tiles.end; tile++) {
    size_t block;
    const cc_range rows = tile_rows(out, tile, &block);
    double *const column =
        out->draws + block * forest->block_size * out->n_draws;
    cc_rng rng = cc_rng_stream(cc_subseed(seed, 1), tile);
    const cc_tree *tree = NULL;
    for (size_t row = rows.first; row < rows.end; row++) {
      const ptrdiff_t signals = (ptrdiff_t)column[row];
      if (signals > 0 && out->piece[row] == job->piece) {
        tree = tree ? tree : cc_forest_block(forest, block, tiles.worker);
        column[row] = 0;
        cc_tree_scatter(tree, signals, &rng, column + row, out->n_draws);
      }
    }
  }
}

static void mark_uninformed(const void *data, cc_range rows) {
  const draw_job *const job = data;
  const cc_sparse_draws *const out = job->out;
  const double n_used = (double)job->walk->forest.evidence->n_used;
  for (size_t row = rows.first; row < rows.end; row++) {
    cc_rng rng = cc_rng_stream(cc_subseed(out->seed, URN_STAGE), row);
    double signals = out->urn.a + out->size[row];
    double total = out->urn.a + out->urn.b + n_used;
    for (size_t i = 0; i < out->data->n; i++) {
      if (isinf(cc_se(out->data, i)) && !isnan(out->data->x[i])) {
        const double mark = cc_rng_uniform(&rng) * total < signals;
        out->draws[row + i * out->n_draws] = mark;
        signals += mark;
        total += 1;
      }
    }
  }
}

/* Replaces each 1 by a draw from the slab's law. */
static void fill_signals(const void *data, cc_range tiles) {
  const draw_job *const job = data;
  const cc_sparse_draws *const out = job->out;
  for (size_t tile = tiles.first; tile < tiles.end; tile++) {
    size_t i;
    const cc_range rows = tile_rows(out, tile, &i);
    double *const column = out->draws + i * out->n_draws;
    if (isnan(out->data->x[i]) || isnan(cc_se(out->data, i))) {
      for (size_t row = rows.first; row < rows.end; row++) {
        column[row] = out->missing;
      }
      continue;
    }
    cc_rng rng = cc_rng_stream(cc_subseed(out->seed, SLAB_STAGE), tile);
    cc_slab_law law;
    int ready = 0;
    for (size_t row = rows.first; row < rows.end; row++) {
      if (column[row] > 0) {
        if (!ready) {
          cc_slab_law_init(&law, job->walk->runner->kernels, out->data, i);
          ready = 1;
        }
        column[row] = cc_slab_draw(&law, &rng);
      }
    }
  }
}

void cc_sparse_sample(cc_size_walk *walk, const cc_sparse_draws *out) {
  cc_runner *const runner = walk->runner;
  const size_t n = out->data->n;
  const size_t tiles = cc_groups(out->n_draws, TILE_ROWS);
  const double tile_size = (double)cc_min(out->n_draws, TILE_ROWS);
  cc_for_each(runner, n * out->n_draws, 3, clear_cells, out);
  draw_job job = {walk, out, 0};
  for (; cc_size_walk_next(walk); job.piece++) {
    cc_for_each(runner, out->n_draws, 100 + (double)n, scatter_to_blocks, &job);
    cc_for_each(runner, tiles * walk->forest.top.n_leaves,
                (double)walk->forest.block_size *
                    (CC_BLOCK_COST + 5 * tile_size),
                scatter_in_blocks, &job);
  }
  if (walk->status != CC_OK) {
    return;
  }
  if (walk->forest.evidence->n_used < n) {
    cc_for_each(runner, out->n_draws, 2 * (double)n, mark_uninformed, &job);
  }
  cc_for_each(runner, tiles * n, tile_size * cc_slab_law_cost(out->data) / 4,
              fill_signals, &job);
}
