/* Stationary laws, and the steps towards them. Matrices go by row, and have `k`
 * states. */
#ifndef CC_STATIONARY_H
#define CC_STATIONARY_H

#include "../runner.h"

/* Grassmann, Taksar and Heyman's elimination, which never subtracts. It ignores
 * the diagonal and overwrites `matrix`. Returns the log of the total weight of
 * the spanning trees that lead to state 0. */
double cc_eliminate_states(double *matrix, size_t k);

/* Overwrites `matrix`, whose states all communicate. */
void cc_stationary_law(double *matrix, size_t k, double *law);

/* Transition matrices, one in each row of an `n` by k^2 array by column, with
 * the moves that are `possible` (not 0). Those form one communicating class. */
typedef struct {
  size_t n, k;
  const double *matrices, *possible;
  double *laws;      /* n by k, by column */
  double *workspace; /* k^2 + k for each thread */
} cc_stationary_job;

void cc_stationary_laws(cc_runner *runner, const cc_stationary_job *job);

/* Moves each row of `laws` one step on by its own matrix, into `next`. All
 * three are laid out as above. */
typedef struct {
  size_t n, k;
  const double *matrices, *laws;
  double *next;
} cc_step_job;

void cc_step_laws(cc_runner *runner, const cc_step_job *job);

/* Bounds on each stationary probability of every transition matrix between
 * `lower` and `upper`.
 *
 * For any vector h, a stationary mean of the reward r is at most the largest
 * element of r + P h - h. Relative value iteration improves h, and every step's
 * bound holds, even for the reducible matrices in the box. */
typedef struct {
  size_t k;
  const double *lower, *upper;
  double *limits;    /* k lower limits, then k upper */
  double *workspace; /* 2 k for each thread */
  size_t *order;     /* k for each thread */
} cc_box_job;

void cc_stationary_range(cc_runner *runner, const cc_box_job *job);

#endif
