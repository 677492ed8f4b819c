/* What the sparse means kernels read and write. */
#ifndef CC_SPARSE_KERNEL_TYPES_H
#define CC_SPARSE_KERNEL_TYPES_H

#include "model.h"

/* The posterior of each theta_i, given that it comes from the slab. Element i
 * goes to index i - offset. The mean has the units of x; the central moments,
 * which are skipped if `variance` is NULL, have those of z. */
typedef struct {
  const cc_estimates *data;
  size_t offset;
  double *log_factor, *mean, *variance, *third, *fourth;
} cc_slab_job;

/* y -> exp(-(y - peak)^2 / 2) / ((y - pole)^2 + scale^2). */
typedef struct {
  double peak, pole, scale;
} cc_cauchy_density;

/* Under a tilt t, coordinates are independent signals with log odds
 * log_factor + t. At node j those odds are multiplied by boost[j]. */
typedef struct {
  const double *log_factor;
  double tilt;
  size_t n_nodes;
  const double *boost, *weight;
  double *inclusion;
} cc_odds_job;

/* The sums that describe the number of signals under a tilt; see tilt.h. */
enum { CC_LIKELY, CC_EXCESS, CC_VARIANCE, CC_REST, CC_TILT_SUMS };

/* Rule j is the posterior mean under a Laplace slab of rate CC_RULE_RATE, with
 * the prior odds `odds[j]` of a signal. */
#define CC_RULE_RATE 0.5
enum { CC_MAX_RULES = 32 };

typedef struct {
  const cc_estimates *data;
  const double *center, *odds;
  size_t n_rules;
} cc_rule_job;

/* One rule f, and its risk estimate, at z = CC_GRID_START + i CC_GRID_STEP. */
#define CC_GRID_START (-20.0)
#define CC_GRID_STEP 0.1
enum { CC_GRID_CAPACITY = 1280 };

typedef struct {
  double z[CC_GRID_CAPACITY], rule[CC_GRID_CAPACITY], risk[CC_GRID_CAPACITY];
} cc_rule_grid;

/* The constants in lambda ((f - theta)^2 - k S); see risk.h. */
typedef struct {
  double lambda, k;
} cc_risk_weights;

#endif
