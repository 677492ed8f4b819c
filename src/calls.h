/* The routines that R calls. `context` comes from core_context(). */
#ifndef CC_CALLS_H
#define CC_CALLS_H

#include <Rinternals.h>

/* call_shared.c */
SEXP call_hull(SEXP first, SEXP second);
SEXP call_encode(SEXP x);
SEXP call_triangle(SEXP x, SEXP y, SEXP context);
SEXP call_pair_sums(SEXP terms, SEXP kind, SEXP context);
SEXP call_can_allocate(SEXP bytes);
SEXP call_lanes(SEXP context);
SEXP call_sort(SEXP x, SEXP context);

/* call_counts.c */
SEXP call_beta_quantile(SEXP a, SEXP b, SEXP tail, SEXP upper, SEXP context);
SEXP call_binomial_limits(SEXP cells, SEXP alpha, SEXP anytime, SEXP context);
SEXP call_simplex_sample(SEXP law, SEXP kind, SEXP terms, SEXP n_draws,
                         SEXP seed, SEXP context);

/* call_distribution.c */
SEXP call_uniform_band(SEXP size, SEXP alpha, SEXP exact, SEXP context);
SEXP call_passage_times(SEXP total, SEXP levels, SEXP n_draws, SEXP seed,
                        SEXP context);
SEXP call_log_lines(SEXP x, SEXP intercept, SEXP slope, SEXP context);

/* call_markov.c */
SEXP call_count_transitions(SEXP codes, SEXP state_of, SEXP n_states,
                            SEXP sequence);
SEXP call_walk(SEXP cumulative, SEXP start, SEXP length, SEXP seed);
SEXP call_stationary_laws(SEXP matrices, SEXP possible, SEXP context);
SEXP call_step_laws(SEXP matrices, SEXP laws, SEXP context);
SEXP call_stationary_range(SEXP lower, SEXP upper, SEXP context);
SEXP call_choquet_sample(SEXP fit, SEXP schedule, SEXP seed, SEXP context);
SEXP call_escape_move(SEXP law, SEXP particles, SEXP keep, SEXP level,
                      SEXP seed, SEXP context);
SEXP call_flow_density(SEXP box, SEXP scores, SEXP context);

/* call_model.c */
SEXP call_each_point(SEXP call, SEXP frame, SEXP points, SEXP names);
SEXP call_smc(SEXP start, SEXP repeated, SEXP evaluate, SEXP moves, SEXP seed);

/* call_samplers.c */
SEXP call_boundary_sample(SEXP model, SEXP schedule, SEXP seed, SEXP context);
SEXP call_mixture_sample(SEXP x, SEXP prior, SEXP coarseness, SEXP schedule,
                         SEXP seed, SEXP context);
SEXP call_mixture_values(SEXP parts, SEXP sizes, SEXP points, SEXP cumulative,
                         SEXP context);

/* call_sparse.c */
SEXP call_slab_moments(SEXP data, SEXP higher, SEXP context);
SEXP call_beta_inclusion(SEXP log_factor, SEXP shapes, SEXP context);
SEXP call_size_inclusion(SEXP log_factor, SEXP log_prior, SEXP context);
SEXP call_size_posterior(SEXP log_factor, SEXP log_prior, SEXP context);
SEXP call_size_log_evidence(SEXP log_factor, SEXP log_prior, SEXP context);
SEXP call_sparse_sample(SEXP data, SEXP log_factor, SEXP log_prior, SEXP urn,
                        SEXP n_draws, SEXP seed, SEXP context);
SEXP call_marginal_cdf(SEXP data, SEXP at, SEXP context);
SEXP call_marginal_quantile(SEXP data, SEXP below, SEXP above, SEXP context);
SEXP call_pratt_intervals(SEXP data, SEXP alpha, SEXP context);
SEXP call_distance_spread(SEXP data, SEXP context);
SEXP call_risk_cgf(SEXP odds, SEXP lambda, SEXP k, SEXP context);
SEXP call_risk_sums(SEXP data, SEXP odds, SEXP context);

#endif
