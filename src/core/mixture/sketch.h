/* A few weighted points that stand for many sorted values.
 *
 * The values are cut into runs, which are shorter in the tails. Each becomes
 * the two nodes of its Gauss rule, which keep its count and first three
 * moments. So the sum of a smooth function is off by the fourth power of a
 * run's width. */
#ifndef CC_SKETCH_H
#define CC_SKETCH_H

#include "component.h"

/* A run spans at most `width`, and holds at most about `share` of the values,
 * apart from ties. Returns the number of points, and writes them unless `x` is
 * NULL. */
size_t cc_sketch(cc_values data, double width, double share, double *x,
                 double *count);

#endif
