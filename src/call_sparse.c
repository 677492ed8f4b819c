#include "bridge.h"
#include "calls.h"
#include "core/simd/kernels.h"
#include "core/sparse/draws.h"
#include "core/sparse/marginal.h"
#include "core/sparse/pratt.h"
#include "core/sparse/risk.h"
#include "core/sparse/spread.h"

#include <math.h>
#include <string.h>

/* `data` is a fit, or some of its rows. */
static cc_estimates read_estimates(SEXP data) {
  SEXP x = read_field(data, "x");
  SEXP se = read_field(data, "se");
  SEXP slab = read_field(data, "slab");
  const char *const family = CHAR(Rf_asChar(read_field(slab, "family")));
  const size_t n = (size_t)Rf_xlength(x);
  const size_t stride = Rf_xlength(se) != 1;
  return (cc_estimates){
      read_doubles(x, n),
      read_doubles(se, stride ? n : 1),
      n,
      stride,
      strcmp(family, "laplace") == 0  ? CC_LAPLACE
      : strcmp(family, "cauchy") == 0 ? CC_CAUCHY
                                      : CC_NORMAL,
      read_within(read_field(slab, "parameter"), 0, INFINITY)};
}

static cc_evidence read_evidence(SEXP log_factor) {
  cc_evidence evidence = {.log_factor = read_doubles(log_factor, ANY_LENGTH),
                          .n = (size_t)XLENGTH(log_factor)};
  for (size_t i = 0; i < evidence.n; i++) {
    const double value = evidence.log_factor[i];
    evidence.n_used += value > -INFINITY;
    if (value > evidence.largest) {
      evidence.largest = value;
    } else if (value < evidence.least && value > -INFINITY) {
      evidence.least = value;
    }
  }
  if (evidence.n_used == 0) {
    Rf_error("This credconf object is damaged: it has no usable estimate.");
  }
  return evidence;
}

static cc_beta read_beta(SEXP shapes) {
  const double *const shape = read_doubles(shapes, 2);
  return (cc_beta){shape[0], shape[1]};
}

SEXP call_slab_moments(SEXP data, SEXP higher, SEXP context) {
  cc_runner runner = read_runner(context);
  const cc_estimates estimates = read_estimates(data);
  const char *names[] = {"log_factor", "mean",   "variance",
                         "third",      "fourth", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  double *part[5] = {NULL};
  for (R_xlen_t i = 0; i < (Rf_asLogical(higher) ? 5 : 2); i++) {
    part[i] = add_doubles(result, i, estimates.n);
  }
  const cc_slab_job job = {&estimates, 0,       part[0], part[1],
                           part[2],    part[3], part[4]};
  cc_for_each(&runner, estimates.n, 15, runner.kernels->slab_moments, &job);
  UNPROTECT(1);
  return result;
}

SEXP call_beta_inclusion(SEXP log_factor, SEXP shapes, SEXP context) {
  cc_runner runner = read_runner(context);
  const cc_evidence evidence = read_evidence(log_factor);
  SEXP result = PROTECT(new_doubles(evidence.n));
  check_status(context, cc_beta_inclusion(&runner, &evidence, read_beta(shapes),
                                          REAL(result)));
  UNPROTECT(1);
  return result;
}

/* A walk with all that it points to. */
typedef struct {
  cc_runner runner;
  cc_evidence evidence;
  cc_size_walk walk;
} owned_walk;

static cc_size_walk *start_walk(SEXP log_factor, SEXP log_prior, SEXP context) {
  owned_walk *const own = new_workspace(sizeof(owned_walk));
  own->runner = read_runner(context);
  own->evidence = read_evidence(log_factor);
  cc_arena arena = {NULL, 0};
  cc_size_walk_layout(&own->walk, &arena, &own->runner, &own->evidence);
  arena = (cc_arena){new_workspace(arena.used), 0};
  cc_size_walk_layout(&own->walk, &arena, &own->runner, &own->evidence);
  cc_size_walk_start(&own->walk,
                     read_doubles(log_prior, own->evidence.n_used + 1));
  return &own->walk;
}

SEXP call_size_inclusion(SEXP log_factor, SEXP log_prior, SEXP context) {
  cc_size_walk *const walk = start_walk(log_factor, log_prior, context);
  SEXP result = PROTECT(new_doubles(walk->forest.evidence->n));
  cc_size_inclusion(walk, REAL(result));
  check_status(context, walk->status);
  UNPROTECT(1);
  return result;
}

SEXP call_size_posterior(SEXP log_factor, SEXP log_prior, SEXP context) {
  cc_size_walk *const walk = start_walk(log_factor, log_prior, context);
  SEXP result = PROTECT(new_doubles(walk->forest.evidence->n_used + 1));
  cc_size_posterior(walk, REAL(result));
  check_status(context, walk->status);
  UNPROTECT(1);
  return result;
}

SEXP call_size_log_evidence(SEXP log_factor, SEXP log_prior, SEXP context) {
  cc_size_walk *const walk = start_walk(log_factor, log_prior, context);
  const double log_evidence = cc_size_log_evidence(walk);
  check_status(context, walk->status);
  return Rf_ScalarReal(log_evidence);
}

SEXP call_sparse_sample(SEXP data, SEXP log_factor, SEXP log_prior, SEXP urn,
                        SEXP n_draws, SEXP seed, SEXP context) {
  const cc_estimates estimates = read_estimates(data);
  read_doubles(log_factor, estimates.n);
  cc_size_walk *const walk = start_walk(log_factor, log_prior, context);
  const size_t rows = (size_t)read_within(n_draws, 1, INT32_MAX);
  int32_t *const workspace = new_workspace(2 * rows * sizeof(int32_t));
  SEXP result = PROTECT(new_matrix(rows, estimates.n));
  cc_sparse_sample(walk, &(cc_sparse_draws){&estimates, read_beta(urn), NA_REAL,
                                            read_seed(seed), rows, REAL(result),
                                            workspace, workspace + rows});
  check_status(context, walk->status);
  UNPROTECT(1);
  return result;
}

static cc_marginals read_marginals(SEXP data, const cc_estimates *estimates,
                                   SEXP result) {
  return (cc_marginals){
      estimates, read_doubles(read_field(data, "inclusion"), estimates->n),
      (size_t)Rf_ncols(result), REAL(result)};
}

SEXP call_marginal_cdf(SEXP data, SEXP at, SEXP context) {
  cc_runner runner = read_runner(context);
  const cc_estimates estimates = read_estimates(data);
  SEXP result = PROTECT(new_matrix(estimates.n, (size_t)Rf_xlength(at)));
  const cc_marginals out = read_marginals(data, &estimates, result);
  cc_marginal_cdf(&runner, &out, read_doubles(at, out.n_points));
  UNPROTECT(1);
  return result;
}

SEXP call_marginal_quantile(SEXP data, SEXP below, SEXP above, SEXP context) {
  cc_runner runner = read_runner(context);
  const cc_estimates estimates = read_estimates(data);
  SEXP result = PROTECT(new_matrix(estimates.n, (size_t)Rf_xlength(below)));
  const cc_marginals out = read_marginals(data, &estimates, result);
  cc_marginal_quantile(&runner, &out, read_doubles(below, out.n_points),
                       read_doubles(above, out.n_points));
  UNPROTECT(1);
  return result;
}

SEXP call_pratt_intervals(SEXP data, SEXP alpha, SEXP context) {
  cc_runner runner = read_runner(context);
  const cc_estimates estimates = read_estimates(data);
  SEXP result = PROTECT(new_matrix(estimates.n, 2));
  cc_pratt_intervals(&runner, &estimates, read_within(alpha, 1e-25, 1), NA_REAL,
                     REAL(result), REAL(result) + estimates.n);
  UNPROTECT(1);
  return result;
}

SEXP call_distance_spread(SEXP data, SEXP context) {
  cc_runner runner = read_runner(context);
  const cc_estimates estimates = read_estimates(data);
  const char *names[] = {"mean", "within", "gain", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  double sums[CC_SPREAD_SUMS];
  cc_distance_spread(&runner, &estimates,
                     read_doubles(read_field(data, "inclusion"), estimates.n),
                     sums, add_doubles(result, 2, estimates.n));
  *add_doubles(result, 0, 1) = sums[CC_SPREAD_MEAN];
  *add_doubles(result, 1, 1) = sums[CC_SPREAD_WITHIN];
  UNPROTECT(1);
  return result;
}

SEXP call_risk_cgf(SEXP odds, SEXP lambda, SEXP k, SEXP context) {
  const cc_risk_constants c = cc_risk_cgf(
      read_runner(context).kernels, read_within(odds, 1e-12, 10),
      (cc_risk_weights){read_within(lambda, 0, 0.4), read_within(k, 0, 2)});
  const char *names[] = {"at_zero", "supremum", ""};
  SEXP result = Rf_mkNamed(REALSXP, names);
  REAL(result)[0] = c.at_zero;
  REAL(result)[1] = c.supremum;
  return result;
}

SEXP call_risk_sums(SEXP data, SEXP odds, SEXP context) {
  cc_runner runner = read_runner(context);
  const cc_estimates estimates = read_estimates(data);
  const cc_rule_job rules = {
      &estimates, read_doubles(read_field(data, "mean"), estimates.n),
      read_doubles(odds, ANY_LENGTH), (size_t)XLENGTH(odds)};
  if (rules.n_rules > CC_MAX_RULES) {
    Rf_error("At most %d rules fit.", CC_MAX_RULES);
  }
  SEXP result = PROTECT(new_matrix(2, rules.n_rules));
  cc_risk_sums(&runner, &rules, REAL(result));
  UNPROTECT(1);
  return result;
}
