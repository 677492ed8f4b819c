/* One normal component of a mixture, as the kernels read it. */
#ifndef CC_COMPONENT_H
#define CC_COMPONENT_H

#include <stddef.h>

/* It adds height * exp(-sharpness (x - mean)^2) to the density. */
typedef struct {
  double weight, mean, variance, height, sharpness;
} cc_component;

/* The values allocated to a component: their number, and their first two sums
 * of powers about its mean. */
typedef struct {
  double count, sum, squares;
} cc_members;

typedef struct {
  const double *x;
  size_t n;
  const double *count; /* of each value, or NULL for ones */
} cc_values;

/* The density or the distribution function of many mixtures, each at its row of
 * `points`, or all at the same ones. Components `end[i - 1]` to `end[i]` - 1
 * make up mixture i. Matrices go by column. */
typedef struct {
  const double *weight, *mean, *sd, *end, *points;
  size_t n_mixtures, n_points;
  int shared_points, cumulative;
  double *values;
} cc_mixture_values;

/* Allocation takes this many values at a time. */
enum { CC_ALLOCATION_CHUNK = 256 };

#endif
