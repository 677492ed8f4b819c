/* The root of a function that changes sign once, from negative to positive. */
#ifndef CC_ROOT_H
#define CC_ROOT_H

typedef struct {
  double value, slope;
} cc_tangent;

typedef cc_tangent (*cc_root_fn)(void *state, double x);

typedef struct {
  double lower, upper; /* bracket the root */
  double start;        /* lies in the bracket */
  double tolerance;    /* on the last step */
} cc_root_search;

/* Newton's method, bisecting when a step leaves the bracket or stalls. Stops at
 * once where `f` reports a value of exactly 0. */
double cc_find_root(cc_root_fn f, void *state, cc_root_search search);

#endif
