/* Independent draws of probability vectors: Dirichlet laws and Polya trees.
 *
 * Draw i depends on the seed and on i alone. A summary of each draw takes
 * memory for a few vectors, never for all of them. */
#ifndef CC_SIMPLEX_H
#define CC_SIMPLEX_H

#include "arena.h"
#include "runner.h"
#include "variates.h"

typedef struct {
  size_t n_cells;
  /* Each run of this many cells is an independent Dirichlet vector, with a
   * positive shape somewhere. 0 means a Polya tree, whose `n_cells` leaves are
   * a power of 2, and whose shapes go level by level from the first split. */
  size_t group;
  const double *shape;
  uint64_t seed;
} cc_simplex_law;

static inline size_t cc_simplex_shapes(size_t n_cells, size_t group) {
  return group > 0 ? n_cells : 2 * n_cells - 2;
}

/* What to keep of a draw p, given `n_terms` terms t. F is p summed up, and is
 * linear within each cell; its argument runs from 0 to n_cells. Of a sum over
 * several groups, the largest is kept. */
typedef enum {
  CC_CELLS,           /* p */
  CC_LOG_CELLS,       /* log p, for Dirichlet laws */
  CC_CDF,             /* F(t_j) for each of the terms, which are sorted */
  CC_QUANTILE,        /* its inverse at each of the terms, which are sorted */
  CC_MEAN,            /* sum p_i t_i */
  CC_ENTROPY,         /* -sum p_i log p_i */
  CC_HELLINGER,       /* the distance from t squared */
  CC_TOTAL_VARIATION, /* the distance from t */
  CC_BAND             /* max |F(i + 1) - t_i| / t_(n_cells + i) */
} cc_summary_kind;

typedef struct {
  cc_summary_kind kind;
  const double *term;
  size_t n_terms;
} cc_summary;

/* The number of values that a summary keeps. */
size_t cc_summary_size(cc_summary summary, size_t n_cells);

typedef struct {
  cc_simplex_law law;
  cc_summary summary;
  size_t n_draws;
  /* Set by the layout. */
  const cc_kernels *kernels;
  cc_variates *variates;
  cc_gamma_law *gamma;
  size_t tile, scratch_size;
  double *scratch;
} cc_simplex_sampler;

void cc_simplex_layout(cc_simplex_sampler *sampler, cc_arena *arena,
                       const cc_runner *runner);

/* Fills `result`, which has a row for each draw, by column. */
void cc_simplex_sample(cc_runner *runner, const cc_simplex_sampler *sampler,
                       double *result);

#endif
