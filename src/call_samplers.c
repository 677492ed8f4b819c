#include "bridge.h"
#include "calls.h"
#include "core/boundary.h"
#include "core/mixture/mixture.h"
#include "core/simd/kernels.h"

#include <math.h>

SEXP call_boundary_sample(SEXP model, SEXP schedule, SEXP seed, SEXP context) {
  cc_runner runner = read_runner(context);
  const cc_schedule plan = read_schedule(schedule);
  const size_t n = (size_t)Rf_xlength(read_field(model, "x"));
  const cc_boundary boundary = {
      read_doubles(read_field(model, "x"), n),
      read_doubles(read_field(model, "running"), n + 1),
      n,
      read_within(read_field(model, "bound"), 1e-300, 10),
      read_within(read_field(model, "width"), 0, INFINITY),
      Rf_asLogical(read_field(model, "known")),
      read_seed(seed)};
  SEXP result = PROTECT(new_matrix(CC_CHAINS * plan.n_draws, 2));
  cc_boundary_sample(&runner, &boundary, plan, REAL(result));
  UNPROTECT(1);
  return result;
}

SEXP call_mixture_sample(SEXP x, SEXP prior, SEXP coarseness, SEXP schedule,
                         SEXP seed, SEXP context) {
  cc_runner runner = read_runner(context);
  const cc_schedule plan = read_schedule(schedule);
  cc_mixture sampler = {
      .data = {read_doubles(x, ANY_LENGTH), (size_t)XLENGTH(x), NULL},
      .prior = {read_within(read_field(prior, "concentration"), 1e-3, 20),
                read_within(read_field(prior, "shape"), 1, 1e6),
                read_within(read_field(prior, "rate"), 1e-8, 1e6),
                read_within(read_field(prior, "spread"), 1e-3, 1e3),
                Rf_asLogical(read_field(prior, "shared"))},
      .coarseness = read_within(coarseness, 0, INFINITY),
      .seed = read_seed(seed)};
  cc_arena arena = {NULL, 0};
  cc_mixture_layout(&sampler, &arena, &runner);
  arena = (cc_arena){new_workspace(arena.used), 0};
  cc_mixture_layout(&sampler, &arena, &runner);
  const char *names[] = {"n_clusters", "components", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  sampler.n_clusters = add_doubles(result, 0, CC_CHAINS * plan.n_draws);
  sampler.components = REAL(SET_VECTOR_ELT(
      result, 1, new_matrix(3, sampler.capacity * CC_CHAINS * plan.n_draws)));
  cc_mixture_sample(&runner, &sampler, plan);
  UNPROTECT(1);
  return result;
}

/* `points` is a matrix if each mixture has its own. */
SEXP call_mixture_values(SEXP parts, SEXP sizes, SEXP points, SEXP cumulative,
                         SEXP context) {
  cc_runner runner = read_runner(context);
  const size_t n = (size_t)Rf_xlength(sizes);
  const double *const size = read_doubles(sizes, n);
  double *const end = new_workspace(n * sizeof(double));
  size_t total = 0;
  for (size_t i = 0; i < n; i++) {
    total += (size_t)fmax(0, size[i]);
    end[i] = (double)total;
  }
  const int shared = !Rf_isMatrix(points);
  const size_t n_points =
      (size_t)(shared ? Rf_xlength(points) : Rf_ncols(points));
  SEXP result = PROTECT(new_matrix(n, n_points));
  const cc_mixture_values job = {
      read_doubles(read_field(parts, "weight"), total),
      read_doubles(read_field(parts, "mean"), total),
      read_doubles(read_field(parts, "sd"), total),
      end,
      read_doubles(points, shared ? n_points : n * n_points),
      n,
      n_points,
      shared,
      Rf_asLogical(cumulative),
      REAL(result)};
  cc_for_each(&runner, n * n_points, 40 + 5 * (double)total / (double)(n + 1),
              runner.kernels->evaluate_mixtures, &job);
  UNPROTECT(1);
  return result;
}
