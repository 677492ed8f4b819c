#include "triangle.h"

#include "simd/kernels.h"
#include "sizes.h"

#include <string.h>

enum { MAX_SLICES = 8, BLOCKS_PER_ROUND = 256 };

typedef struct {
  const cc_kernels *kernels;
  cc_tall tall;
  size_t n_slices, first_block, end_block;
  double *workspace;
} triangle_job;

static size_t count_slices(cc_tall tall) {
  return cc_min(MAX_SLICES, tall.n / (16 * (tall.p + CC_BLOCK_ROWS)) + 1);
}

/* A slice's factor, then its block. */
static size_t slice_size(size_t width) {
  return width * (width + CC_BLOCK_ROWS);
}

size_t cc_triangle_workspace(cc_tall tall) {
  return count_slices(tall) * slice_size(tall.p + 1);
}

static void fold_rows(const cc_kernels *kernels, cc_tall tall, size_t block,
                      double *factor) {
  const size_t width = tall.p + 1;
  const size_t first = block * CC_BLOCK_ROWS;
  const size_t n_rows = cc_min(CC_BLOCK_ROWS, tall.n - first);
  double *const rows = factor + width * width;
  for (size_t j = 0; j < width; j++) {
    double *const column = rows + j * CC_BLOCK_ROWS;
    memcpy(column, (j < tall.p ? tall.x + j * tall.n : tall.y) + first,
           n_rows * sizeof(double));
    memset(column + n_rows, 0, (CC_BLOCK_ROWS - n_rows) * sizeof(double));
  }
  kernels->fold_block(factor, rows, width);
}

static void fold_slices(const void *data, cc_range slices) {
  const triangle_job *const job = data;
  const size_t length =
      cc_groups(job->end_block - job->first_block, job->n_slices);
  for (size_t slice = slices.first; slice < slices.end; slice++) {
    const size_t first = job->first_block + slice * length;
    for (size_t block = first; block < cc_min(first + length, job->end_block);
         block++) {
      fold_rows(job->kernels, job->tall, block,
                job->workspace + slice * slice_size(job->tall.p + 1));
    }
  }
}

/* Folds the other slices' factors into the first, a block at a time. */
static void merge_slices(const void *data, cc_range blocks) {
  const triangle_job *const job = data;
  const size_t p = job->tall.p;
  const size_t per_slice = cc_groups(p + 1, CC_BLOCK_ROWS);
  for (size_t block = blocks.first; block < blocks.end; block++) {
    const double *const other =
        job->workspace + (1 + block / per_slice) * slice_size(p + 1);
    fold_rows(job->kernels, (cc_tall){other, other + p * (p + 1), p + 1, p},
              block % per_slice, job->workspace);
  }
}

void cc_triangle(cc_runner *runner, cc_tall tall, double *factor,
                 double *workspace) {
  const size_t width = tall.p + 1;
  const size_t n_blocks = cc_groups(tall.n, CC_BLOCK_ROWS);
  triangle_job job = {runner->kernels, tall, count_slices(tall), 0, 0,
                      workspace};
  const size_t per_round =
      width < 256 ? BLOCKS_PER_ROUND : BLOCKS_PER_ROUND / 16;
  for (; job.first_block < n_blocks; job.first_block = job.end_block) {
    job.end_block = cc_min(job.first_block + per_round, n_blocks);
    const size_t rows = (job.end_block - job.first_block) * CC_BLOCK_ROWS;
    cc_for_each(runner, job.n_slices,
                0.2 * (double)(rows * width * width) / (double)job.n_slices,
                fold_slices, &job);
  }
  cc_for_each_unthreaded(
      runner, (job.n_slices - 1) * cc_groups(width, CC_BLOCK_ROWS),
      0.2 * (double)(CC_BLOCK_ROWS * width * width), merge_slices, &job);
  memcpy(factor, workspace, width * width * sizeof(double));
}
