#include "weight.h"

#include "../root.h"
#include "../simd/kernels.h"
#include "../sizes.h"
#include "tilt.h"

#include <math.h>

enum { MAX_NODES = 4096, NODES_PER_SIDE = 9 };

static const double FIRST_STEP = 0.7;
/* Further from the mode, the log density of logit(w) is a straight line. */
static const double MAX_SHIFT = 150;

typedef struct {
  cc_runner *runner;
  const cc_evidence *evidence;
  cc_beta prior;
  double mode, width; /* of logit(w) */
  size_t n_nodes;
  /* A node's odds, and its density in u, are relative to those at the mode. */
  double u[MAX_NODES], boost[MAX_NODES], weight[MAX_NODES];
} quadrature;

/* At the mode, the odds of w are (a + signals) / (b + zeros). */
static cc_tangent mode_equation(void *state, double tilt) {
  quadrature *const rule = state;
  const cc_tilted law = cc_tilt_by(rule->runner, rule->evidence, tilt);
  const double n = (double)rule->evidence->n_used;
  const double signals = rule->prior.a + law.likely + law.excess;
  const double zeros = rule->prior.b + (n - law.likely) - law.excess;
  const double precision = 1 / signals + 1 / zeros;
  const double slope = 1 - law.variance * precision;
  rule->width = 1 / sqrt(fmax(slope / precision, 1));
  return (cc_tangent){tilt - log(signals / zeros), slope};
}

static void find_mode(quadrature *rule) {
  const double n = (double)rule->evidence->n_used;
  const double a = rule->prior.a;
  const double b = rule->prior.b;
  const double start = log((a + n / 100) / (b + n));
  rule->mode = cc_find_root(mode_equation, rule,
                            (cc_root_search){log(a / (b + n)), log((a + n) / b),
                                             start, 0.1 / sqrt(a + b + n)});
}

/* log(w^a (1 - w)^(b + n)) at logit(w) = mode + shift, less that at the mode.
 */
static double log_prior_part(const quadrature *rule, double shift) {
  const double a = rule->prior.a;
  const double b = rule->prior.b + (double)rule->evidence->n_used;
  const double rarer = 1 / (1 + exp(fabs(rule->mode)));
  return rule->mode < 0 ? a * shift - (a + b) * log1p(rarer * expm1(shift))
                        : -b * shift - (a + b) * log1p(rarer * expm1(-shift));
}

static double shift_at(const quadrature *rule, double u) {
  return rule->width * 4 * sinh(u / 4);
}

static double bounded(double shift) {
  return fmax(-MAX_SHIFT, fmin(shift, MAX_SHIFT));
}

/* Completes the nodes from `first` on, whose u are set. */
static void weigh_nodes(quadrature *rule, size_t first) {
  for (size_t j = first; j < rule->n_nodes; j++) {
    rule->boost[j] = exp(bounded(shift_at(rule, rule->u[j])));
  }
  for (size_t j = first; j < rule->n_nodes; j += CC_MAX_SUMS) {
    const cc_odds_job job = {.log_factor = rule->evidence->log_factor,
                             .tilt = rule->mode,
                             .n_nodes = cc_min(CC_MAX_SUMS, rule->n_nodes - j),
                             .boost = rule->boost + j};
    cc_sum_over(rule->runner, rule->evidence->n, 2 + 0.1 * (double)job.n_nodes,
                rule->runner->kernels->weight_likelihood, &job, job.n_nodes,
                rule->weight + j);
  }
  for (size_t j = first; j < rule->n_nodes; j++) {
    const double shift = shift_at(rule, rule->u[j]);
    const double beyond = shift - bounded(shift);
    const double tail = beyond * (beyond < 0 ? rule->prior.a : -rule->prior.b);
    rule->weight[j] =
        cosh(rule->u[j] / 4) *
        exp(rule->weight[j] + log_prior_part(rule, bounded(shift)) + tail);
  }
}

/* Steps out from the mode, and returns the first u of negligible density. */
static double add_side(quadrature *rule, double step) {
  /* A small shape makes a long, flat tail. */
  const double negligible = 2e-16 * fmin(1, fmin(rule->prior.a, rule->prior.b));
  for (int taken = 0;; taken += NODES_PER_SIDE) {
    const size_t first = rule->n_nodes;
    for (int k = 1; k <= NODES_PER_SIDE; k++) {
      rule->u[rule->n_nodes++] = (taken + k) * step;
    }
    weigh_nodes(rule, first);
    for (size_t j = first; j < rule->n_nodes; j++) {
      if (!(rule->weight[j] > negligible)) {
        rule->n_nodes = j;
        return rule->u[j];
      }
    }
  }
}

/* How far the nodes before `split` and the rest disagree on the mass and on the
 * mean of u. Either alone could agree by chance. */
static double disagreement(const quadrature *rule, size_t split) {
  double total = 0;
  double mass = 0;
  double moment = 0;
  for (size_t j = 0; j < rule->n_nodes; j++) {
    const double signed_weight = j < split ? rule->weight[j] : -rule->weight[j];
    total += rule->weight[j];
    mass += signed_weight;
    moment += signed_weight * rule->u[j];
  }
  return (fabs(mass) + fabs(moment) / 10) / total;
}

static cc_status build(quadrature *rule) {
  find_mode(rule);
  rule->u[0] = 0;
  rule->boost[0] = 1;
  rule->weight[0] = 1;
  rule->n_nodes = 1;
  const double lowest = add_side(rule, -FIRST_STEP);
  const double highest = add_side(rule, FIRST_STEP);
  /* The second term allows for rounding in a sum of n logarithms. */
  const double tolerance = 1e-8 + 1e-13 * (double)rule->evidence->n_used;
  while (2 * rule->n_nodes < MAX_NODES) {
    const size_t coarse = rule->n_nodes;
    const double step = (highest - lowest) / (double)(coarse + 1);
    for (size_t k = 0; k <= coarse; k++) {
      rule->u[rule->n_nodes++] = lowest + ((double)k + 0.5) * step;
    }
    weigh_nodes(rule, coarse);
    if (disagreement(rule, coarse) <= tolerance) {
      return CC_OK;
    }
  }
  return CC_NOT_CONVERGED;
}

cc_status cc_beta_inclusion(cc_runner *runner, const cc_evidence *evidence,
                            cc_beta prior, double *inclusion) {
  quadrature rule;
  rule.runner = runner;
  rule.evidence = evidence;
  rule.prior = prior;
  const cc_status status = build(&rule);
  if (status == CC_OK) {
    cc_for_each(runner, evidence->n, 2 + 0.25 * (double)rule.n_nodes,
                runner->kernels->weight_inclusion,
                &(cc_odds_job){evidence->log_factor, rule.mode, rule.n_nodes,
                               rule.boost, rule.weight, inclusion});
  }
  return status;
}
