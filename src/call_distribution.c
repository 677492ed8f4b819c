#include "bridge.h"
#include "calls.h"
#include "core/distribution/band.h"
#include "core/distribution/passage.h"
#include "core/simd/kernels.h"
#include "core/sizes.h"

SEXP call_uniform_band(SEXP size, SEXP alpha, SEXP exact, SEXP context) {
  cc_runner runner = read_runner(context);
  const size_t n = (size_t)read_within(size, 1, INT32_MAX);
  const double level = read_within(alpha, 0, 1);
  SEXP result = PROTECT(new_doubles(n));
  if (Rf_asLogical(exact)) {
    double *const workspace = new_workspace(2 * (n + 1) * sizeof(double));
    check_status(context,
                 cc_exact_band(&runner, n, level, REAL(result), workspace));
  } else {
    cc_martingale_band(&runner, n, level, REAL(result));
  }
  UNPROTECT(1);
  return result;
}

SEXP call_passage_times(SEXP total, SEXP levels, SEXP n_draws, SEXP seed,
                        SEXP context) {
  cc_runner runner = read_runner(context);
  const size_t rows = (size_t)read_within(n_draws, 1, INT32_MAX);
  const size_t n_levels = (size_t)Rf_xlength(levels);
  SEXP result = PROTECT(new_matrix(rows, n_levels));
  cc_passage_times(&runner,
                   &(cc_passage){read_within(total, 1, INT32_MAX),
                                 read_doubles(levels, n_levels), n_levels, rows,
                                 read_seed(seed), REAL(result)});
  UNPROTECT(1);
  return result;
}

SEXP call_log_lines(SEXP x, SEXP intercept, SEXP slope, SEXP context) {
  cc_runner runner = read_runner(context);
  const size_t n = cc_min((size_t)Rf_xlength(slope), CC_MAX_SUMS);
  const cc_lines_job job = {read_doubles(x, ANY_LENGTH),
                            read_doubles(intercept, n), read_doubles(slope, n),
                            n};
  SEXP result = PROTECT(new_doubles(n));
  cc_sum_over(&runner, (size_t)XLENGTH(x), 0.2 * (double)n,
              runner.kernels->log_lines, &job, n, REAL(result));
  UNPROTECT(1);
  return result;
}
