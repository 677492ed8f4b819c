#include "bridge.h"
#include "calls.h"
#include "core/markov/choquet.h"
#include "core/markov/escape.h"
#include "core/markov/paths.h"
#include "core/markov/stationary.h"
#include "core/sizes.h"

#include <math.h>
#include <string.h>

/* The number of states of a matrix by row, which has at most `most`. */
static size_t read_states(SEXP matrix, size_t most) {
  const size_t k = (size_t)sqrt((double)Rf_xlength(matrix));
  if (k < 1 || k > most) {
    Rf_error(
        "This credconf object is damaged: it has the wrong number of states.");
  }
  read_doubles(matrix, k * k);
  return k;
}

SEXP call_count_transitions(SEXP codes, SEXP state_of, SEXP n_states,
                            SEXP sequence) {
  cc_observations data = {.n = (size_t)Rf_xlength(codes),
                          .code = INTEGER_RO(codes),
                          .n_codes = (size_t)Rf_xlength(state_of),
                          .state_of = INTEGER_RO(state_of),
                          .n_states =
                              (size_t)read_within(n_states, 1, INT16_MAX),
                          .n_sequences = 1};
  if (!Rf_isNull(sequence)) {
    data.sequence = INTEGER_RO(sequence);
    for (size_t i = 0; i < data.n; i++) {
      if ((size_t)XLENGTH(sequence) != data.n || data.sequence[i] < 1) {
        Rf_error("Each observation needs a sequence.");
      }
      data.n_sequences = cc_max(data.n_sequences, (size_t)data.sequence[i]);
    }
  }
  const char *names[] = {"counts", "n_missing", "n_gaps", "first", "last", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  const size_t n_cells = data.n_states * data.n_states;
  double *const counts =
      memset(add_doubles(result, 0, n_cells), 0, n_cells * sizeof(double));
  const cc_path_facts facts = cc_count_transitions(
      &data, counts, new_zeros(data.n_sequences * sizeof(int32_t)));
  *add_doubles(result, 1, 1) = (double)facts.n_missing;
  *add_doubles(result, 2, 1) = (double)facts.n_gaps;
  *add_doubles(result, 3, 1) = facts.first;
  *add_doubles(result, 4, 1) = facts.last;
  UNPROTECT(1);
  return result;
}

SEXP call_walk(SEXP cumulative, SEXP start, SEXP length, SEXP seed) {
  const size_t k = read_states(cumulative, INT16_MAX);
  const int32_t state = (int32_t)read_within(start, 1, (double)k);
  const size_t n = (size_t)read_within(length, 1, INT32_MAX);
  SEXP result = PROTECT(new_integers(n));
  INTEGER(result)[0] = state;
  cc_walk(REAL_RO(cumulative), k, state, cc_rng_stream(read_seed(seed), 0),
          n - 1, INTEGER(result) + 1);
  UNPROTECT(1);
  return result;
}

SEXP call_stationary_laws(SEXP matrices, SEXP possible, SEXP context) {
  cc_runner runner = read_runner(context);
  const size_t k = read_states(possible, INT16_MAX);
  const size_t n = (size_t)Rf_nrows(matrices);
  SEXP result = PROTECT(new_matrix(n, k));
  cc_stationary_laws(&runner, &(cc_stationary_job){
                                  n, k, read_doubles(matrices, n * k * k),
                                  REAL_RO(possible), REAL(result),
                                  new_workspace((size_t)runner.threads *
                                                (k * k + k) * sizeof(double))});
  UNPROTECT(1);
  return result;
}

SEXP call_step_laws(SEXP matrices, SEXP laws, SEXP context) {
  cc_runner runner = read_runner(context);
  const size_t n = (size_t)Rf_nrows(laws);
  const size_t k = (size_t)Rf_ncols(laws);
  SEXP result = PROTECT(new_matrix(n, k));
  cc_step_laws(&runner,
               &(cc_step_job){n, k, read_doubles(matrices, n * k * k),
                              read_doubles(laws, n * k), REAL(result)});
  UNPROTECT(1);
  return result;
}

SEXP call_stationary_range(SEXP lower, SEXP upper, SEXP context) {
  cc_runner runner = read_runner(context);
  const size_t k = read_states(lower, INT16_MAX);
  const size_t size = (size_t)runner.threads * k;
  SEXP result = PROTECT(new_matrix(k, 2));
  cc_stationary_range(&runner,
                      &(cc_box_job){k, REAL_RO(lower),
                                    read_doubles(upper, k * k), REAL(result),
                                    new_workspace(2 * size * sizeof(double)),
                                    new_workspace(size * sizeof(size_t))});
  UNPROTECT(1);
  return result;
}

SEXP call_choquet_sample(SEXP fit, SEXP schedule, SEXP seed, SEXP context) {
  cc_runner runner = read_runner(context);
  SEXP counts = read_field(fit, "counts");
  cc_choquet sampler = {
      .k = read_states(counts, CC_MAX_CHOQUET_STATES),
      .counts = REAL_RO(counts),
      .concentration = read_within(read_field(fit, "concentration"), 0, 100),
      .seed = read_seed(seed),
      .schedule = read_schedule(schedule)};
  sampler.possible =
      read_doubles(read_field(fit, "prior"), sampler.k * sampler.k);
  cc_arena arena = {NULL, 0};
  cc_choquet_layout(&sampler, &arena);
  arena = (cc_arena){new_workspace(arena.used), 0};
  cc_choquet_layout(&sampler, &arena);
  SEXP result = PROTECT(
      new_matrix(CC_CHAINS * sampler.schedule.n_draws, sampler.k * sampler.k));
  cc_choquet_sample(&runner, &sampler, REAL(result));
  UNPROTECT(1);
  return result;
}

SEXP call_flow_density(SEXP box, SEXP scores, SEXP context) {
  cc_runner runner = read_runner(context);
  const size_t k =
      (size_t)read_within(read_field(box, "k"), 1, CC_MAX_FLOW_STATES);
  const size_t n_edges = cc_min((size_t)Rf_nrows(scores), k * k);
  const size_t n = (size_t)Rf_ncols(scores);
  const cc_flow_box flow_box = {
      k,
      n_edges,
      read_doubles(read_field(box, "cell"), n_edges),
      read_doubles(read_field(box, "shape"), n_edges),
      read_doubles(read_field(box, "lower"), n_edges),
      read_doubles(read_field(box, "width"), n_edges),
      read_doubles(read_field(box, "center"), n_edges),
      read_doubles(read_field(box, "scale"), n_edges),
      read_doubles(read_field(box, "normal"), n_edges * k),
      read_doubles(read_field(box, "table"), n_edges * CC_FLOW_NODES),
      read_doubles(read_field(box, "scores"), CC_FLOW_NODES)};
  const char *names[] = {"log_density", "flows", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  double *const log_density = add_doubles(result, 0, n);
  cc_flow_density(&runner, &flow_box, read_doubles(scores, n_edges * n), n,
                  log_density, add_doubles(result, 1, n_edges * n));
  UNPROTECT(1);
  return result;
}

/* For a vector that this call made. */
static double *edit_doubles(SEXP x, size_t length) {
  read_doubles(x, length);
  return REAL(x);
}

SEXP call_escape_move(SEXP law, SEXP particles, SEXP keep, SEXP level,
                      SEXP seed, SEXP context) {
  cc_runner runner = read_runner(context);
  const size_t k = read_states(read_field(law, "shape"), CC_MAX_FLOW_STATES);
  SEXP result = PROTECT(Rf_duplicate(particles));
  SEXP score = read_field(result, "score");
  const size_t n = (size_t)Rf_xlength(score);
  cc_escape escape = {
      .k = k,
      .shape = REAL_RO(read_field(law, "shape")),
      .joint = read_doubles(read_field(law, "joint"), k * k),
      .keep = read_within(keep, 0, 1),
      .level = read_within(level, -2, 1),
      .direction = read_within(read_field(law, "direction"), -1, 1),
      .seed = read_seed(seed),
      .n = n,
      .variates = edit_doubles(read_field(result, "state"), n * k * k),
      .score = edit_doubles(score, n),
      .accepted = edit_doubles(read_field(result, "accepted"), n)};
  escape.n_moves = escape.keep > 0 ? 5 : 1;
  cc_escape_move(&runner, &escape);
  UNPROTECT(1);
  return result;
}
