#include "bridge.h"
#include "calls.h"
#include "core/model/smc.h"

#include <R_ext/Utils.h>
#include <string.h>

/* Evaluates `call` in `frame`, with `theta` bound to each column of `points`.
 * Stops after the first result that is not one number below Inf, and returns it
 * as the attribute "problem", in a list with its position. */
SEXP call_each_point(SEXP call, SEXP frame, SEXP points, SEXP names) {
  const size_t d = (size_t)Rf_nrows(points);
  const size_t n = (size_t)Rf_ncols(points);
  const double *const from = read_doubles(points, d * n);
  SEXP symbol = Rf_install("theta");
  SEXP result = PROTECT(new_doubles(n));
  SEXP template = PROTECT(new_doubles(d));
  Rf_setAttrib(template, R_NamesSymbol, names);
  memset(REAL(result), 0, n * sizeof(double));
  for (size_t i = 0; i < n; i++) {
    if (i % 16 == 0) {
      R_CheckUserInterrupt();
    }
    SEXP theta = PROTECT(Rf_shallow_duplicate(template));
    memcpy(REAL(theta), from + i * d, d * sizeof(double));
    Rf_defineVar(symbol, theta, frame);
    SEXP value = PROTECT(Rf_eval(call, frame));
    const int is_number =
        (Rf_isReal(value) || Rf_isInteger(value)) && XLENGTH(value) == 1;
    REAL(result)[i] = is_number ? Rf_asReal(value) : NA_REAL;
    if (!(REAL(result)[i] < R_PosInf)) {
      SEXP problem = PROTECT(Rf_allocVector(VECSXP, 2));
      SET_VECTOR_ELT(problem, 0, value);
      SET_VECTOR_ELT(problem, 1, Rf_ScalarReal((double)i + 1));
      Rf_setAttrib(result, Rf_install("problem"), problem);
      UNPROTECT(3);
      break;
    }
    UNPROTECT(2);
  }
  UNPROTECT(2);
  return result;
}

typedef struct {
  SEXP function;
  size_t d;
} r_model;

static void read_densities(SEXP from, size_t n, cc_particles to) {
  memcpy(to.log_prior, read_doubles(read_field(from, "log_prior"), n),
         n * sizeof(double));
  memcpy(to.log_likelihood, read_doubles(read_field(from, "log_likelihood"), n),
         n * sizeof(double));
}

static void evaluate_in_r(void *data, size_t n, cc_particles particles) {
  const r_model *const model = data;
  R_CheckUserInterrupt();
  SEXP points = PROTECT(new_matrix(model->d, n));
  memcpy(REAL(points), particles.point, model->d * n * sizeof(double));
  SEXP call = PROTECT(Rf_lang2(model->function, points));
  read_densities(PROTECT(Rf_eval(call, R_BaseEnv)), n, particles);
  UNPROTECT(3);
}

/* `start` holds the `points`, a column each, and their two log densities, which
 * `evaluate` gives for any matrix of points. */
SEXP call_smc(SEXP start, SEXP repeated, SEXP evaluate, SEXP moves, SEXP seed) {
  SEXP points = read_field(start, "points");
  r_model model = {evaluate, (size_t)Rf_nrows(points)};
  cc_smc smc = {.n = (size_t)Rf_ncols(points),
                .d = model.d,
                .evaluate = evaluate_in_r,
                .model = &model,
                .moves = read_within(moves, 0, 100),
                .seed = read_seed(seed)};
  const char *names[] = {"points",       "log_prior", "log_likelihood",
                         "log_evidence", "n_steps",   "n_sweeps",
                         "n_stuck",      "finished",  ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  smc.now = (cc_particles){
      REAL(SET_VECTOR_ELT(result, 0, new_matrix(smc.d, smc.n))),
      add_doubles(result, 1, smc.n), add_doubles(result, 2, smc.n)};
  memcpy(smc.now.point, read_doubles(points, smc.d * smc.n),
         smc.d * smc.n * sizeof(double));
  read_densities(start, smc.n, smc.now);
  cc_arena arena = {NULL, 0};
  cc_smc_layout(&smc, &arena);
  arena = (cc_arena){new_workspace(arena.used), 0};
  cc_smc_layout(&smc, &arena);
  const cc_smc_report report = cc_smc_run(&smc, Rf_asLogical(repeated));
  const double figures[] = {report.log_evidence, (double)report.n_steps,
                            (double)report.n_sweeps, (double)report.n_stuck,
                            report.finished};
  for (R_xlen_t i = 0; i < 5; i++) {
    *add_doubles(result, 3 + i, 1) = figures[i];
  }
  UNPROTECT(1);
  return result;
}
