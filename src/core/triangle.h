/* The triangular factor R of a tall matrix, by Householder reflections.
 *
 * Blocks of rows that fit in cache are folded into R one after another, in a
 * few slices that threads share. The accuracy is that of one Householder QR. */
#ifndef CC_TRIANGLE_H
#define CC_TRIANGLE_H

#include "runner.h"

enum { CC_BLOCK_ROWS = 128 };

/* The `p` columns of `x`, which has `n` rows, and then `y`. */
typedef struct {
  const double *x, *y;
  size_t n, p;
} cc_tall;

/* In doubles. */
size_t cc_triangle_workspace(cc_tall tall);

/* Sets the (p + 1) by (p + 1) factor, by column. The workspace is all zeros. */
void cc_triangle(cc_runner *runner, cc_tall tall, double *factor,
                 double *workspace);

#endif
