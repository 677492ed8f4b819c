/* Sorts doubles by radix, from the leading bits in which they differ. One pass
 * makes buckets, which threads finish in cache. */
#ifndef CC_SORT_H
#define CC_SORT_H

#include "runner.h"

/* Copies the `n` < 2^32 values of `x` that are not NaN into `sorted`. `n_known`
 * counts them, and the workspace holds as many doubles. */
void cc_sort(cc_runner *runner, const double *x, size_t n, size_t n_known,
             double *sorted, double *workspace);

#endif
