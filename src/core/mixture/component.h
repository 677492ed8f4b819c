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
} cc_values;

/* Allocation takes this many values at a time. */
enum { CC_ALLOCATION_CHUNK = 256 };

#endif
