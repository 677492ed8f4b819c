#include "calls.h"

#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>

/* The cast through void (*)(void) tells compilers that it is meant. */
#define ROUTINE(name, n_arguments)                                             \
  { #name, (DL_FUNC)(void (*)(void))call_##name, n_arguments }

static const R_CallMethodDef routines[] = {
    ROUTINE(hull, 2),
    ROUTINE(encode, 1),
    ROUTINE(triangle, 3),
    ROUTINE(pair_sums, 3),
    ROUTINE(can_allocate, 1),
    ROUTINE(lanes, 1),
    ROUTINE(sort, 2),
    ROUTINE(beta_quantile, 5),
    ROUTINE(binomial_limits, 4),
    ROUTINE(simplex_sample, 6),
    ROUTINE(uniform_band, 4),
    ROUTINE(passage_times, 5),
    ROUTINE(log_lines, 4),
    ROUTINE(count_transitions, 4),
    ROUTINE(walk, 4),
    ROUTINE(stationary_laws, 3),
    ROUTINE(step_laws, 3),
    ROUTINE(stationary_range, 3),
    ROUTINE(choquet_sample, 4),
    ROUTINE(escape_move, 6),
    ROUTINE(flow_density, 3),
    ROUTINE(each_point, 4),
    ROUTINE(smc, 5),
    ROUTINE(boundary_sample, 4),
    ROUTINE(mixture_sample, 6),
    ROUTINE(mixture_values, 5),
    ROUTINE(slab_moments, 3),
    ROUTINE(beta_inclusion, 3),
    ROUTINE(size_inclusion, 3),
    ROUTINE(size_posterior, 3),
    ROUTINE(size_log_evidence, 3),
    ROUTINE(sparse_sample, 7),
    ROUTINE(marginal_cdf, 3),
    ROUTINE(marginal_quantile, 4),
    ROUTINE(pratt_intervals, 3),
    ROUTINE(distance_spread, 2),
    ROUTINE(risk_cgf, 4),
    ROUTINE(risk_sums, 3),
    {NULL, NULL, 0},
};

attribute_visible void R_init_credconf(DllInfo *dll) {
  R_registerRoutines(dll, NULL, routines, NULL, NULL);
  R_useDynamicSymbols(dll, FALSE);
  R_forceSymbols(dll, TRUE);
}
