/* The density of a Markov chain's joint law, in coordinates that suit
 * importance sampling within a box.
 *
 * The joint law J(i, j) = pi(i) P(i, j) is a balanced flow that sums to 1. If
 * the rows of P are Dirichlet with the shapes s, then on that flat the density
 * of J is proportional to trees(J) prod J(i, j)^(s(i, j) - 1) prod
 * pi(i)^(-sum_j s(i, j)), where trees() is the total weight of the spanning
 * trees into one state.
 *
 * Each edge maps a score z to a point of its side of the box, through a table
 * that makes z roughly standard normal. A vector of scores is then moved along
 * the columns of `normal` until the flow is balanced. That point is unique,
 * because it minimises a convex function, so no draw is ever rejected. */
#ifndef CC_FLOW_H
#define CC_FLOW_H

#include "../runner.h"

enum { CC_MAX_FLOW_STATES = 12, CC_FLOW_NODES = 193 };

typedef struct {
  size_t k, n_edges;
  /* For each edge. The `center` is a balanced flow inside the box. */
  const double *cell, *shape, *lower, *width, *center, *scale;
  /* n_edges by k, by column: orthonormal, and the flat is where the deviations
   * (J - center) / scale are orthogonal to it. */
  const double *normal;
  /* A column for each edge: the log odds of its place in the box, at each of
   * the `scores`, which are 2 sinh(i / 8) for i from -96 to 96. */
  const double *table, *scores;
} cc_flow_box;

/* Takes `n` columns of scores. Sets the log density of each, with respect to
 * the scores orthogonal to `normal`, or NaN if it could not be balanced; and
 * its flow, a column each. There is no workspace. */
void cc_flow_density(cc_runner *runner, const cc_flow_box *box,
                     const double *scores, size_t n, double *log_density,
                     double *flows);

#endif
