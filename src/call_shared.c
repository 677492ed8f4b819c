#include "bridge.h"
#include "calls.h"
#include "core/simd/kernels.h"
#include "core/sort.h"

/* The smallest intervals that contain both. Each argument has the lower limits
 * in its first column and the upper in its second; NA in `first` is kept. */
SEXP call_hull(SEXP first, SEXP second) {
  const size_t n = (size_t)Rf_nrows(first);
  const double *const a = read_doubles(first, 2 * n);
  const double *const b = read_doubles(second, 2 * n);
  SEXP result = new_matrix(n, 2);
  double *const hull = REAL(result);
  for (size_t lower = 0, upper = n; lower < n; lower++, upper++) {
    hull[lower] = b[lower] < a[lower] ? b[lower] : a[lower];
    hull[upper] = b[upper] > a[upper] ? b[upper] : a[upper];
  }
  return result;
}

SEXP call_lanes(SEXP context) {
  return Rf_ScalarInteger(read_runner(context).kernels->lanes);
}

SEXP call_sort(SEXP x, SEXP context) {
  cc_runner runner = read_runner(context);
  const double *const values = read_doubles(x, ANY_LENGTH);
  const size_t n = (size_t)XLENGTH(x);
  size_t n_known = 0;
  for (size_t i = 0; i < n; i++) {
    n_known += !isnan(values[i]);
  }
  SEXP result = PROTECT(new_doubles(n_known));
  cc_sort(&runner, values, n, n_known, REAL(result),
          new_workspace(n_known * sizeof(double)));
  UNPROTECT(1);
  return result;
}
