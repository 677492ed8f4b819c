#include "bridge.h"
#include "calls.h"
#include "core/encode.h"
#include "core/pairs.h"
#include "core/simd/kernels.h"
#include "core/sort.h"
#include "core/triangle.h"

#include <stdlib.h>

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

/* The memory is never touched, so asking takes no time. */
SEXP call_can_allocate(SEXP bytes) {
  const double size = read_within(bytes, 1, INFINITY);
  void *volatile memory = size < (double)SIZE_MAX ? malloc((size_t)size) : NULL;
  const int granted = memory != NULL;
  free(memory);
  return Rf_ScalarLogical(granted);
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
    n_known += isnan(values[i]) ? 0 : 1;
  }
  SEXP result = PROTECT(new_doubles(n_known));
  cc_sort(&runner, values, n, n_known, REAL(result),
          new_workspace(n_known * sizeof(double)));
  UNPROTECT(1);
  return result;
}

static cc_encoder read_items(SEXP x) {
  const size_t n = (size_t)XLENGTH(x);
  switch (TYPEOF(x)) {
  case STRSXP: /* R keeps one copy of each string, so the pointers will do */
    return (cc_encoder){
        .items = STRING_PTR_RO(x), .n = n, .width = sizeof(SEXP)};
  case REALSXP:
    return (cc_encoder){.items = REAL_RO(x), .n = n, .width = sizeof(double)};
  default:
    return (cc_encoder){.items = INTEGER_RO(x), .n = n, .width = sizeof(int)};
  }
}

/* Each element's code, and the position of the first element with each code. */
SEXP call_encode(SEXP x) {
  cc_encoder encoder = read_items(x);
  const char *names[] = {"codes", "first", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  encoder.codes = INTEGER(SET_VECTOR_ELT(result, 0, new_integers(encoder.n)));
  int bits = 12;
  cc_slot *table = new_zeros(sizeof(cc_slot) << bits);
  for (; !cc_encode(&encoder, table, bits); bits += 2) {
    cc_slot *const larger = new_zeros(sizeof(cc_slot) << (bits + 2));
    cc_grow_table(table, bits, larger, bits + 2);
    table = larger;
    R_CheckUserInterrupt();
  }
  int *const first =
      INTEGER(SET_VECTOR_ELT(result, 1, new_integers(encoder.n_distinct)));
  for (size_t i = 0; i < (size_t)1 << bits; i++) {
    if (table[i].code != 0) {
      first[table[i].code - 1] = table[i].first;
    }
  }
  UNPROTECT(1);
  return result;
}

SEXP call_triangle(SEXP x, SEXP y, SEXP context) {
  cc_runner runner = read_runner(context);
  const size_t n = (size_t)Rf_nrows(x);
  const size_t p = (size_t)Rf_ncols(x);
  const cc_tall tall = {read_doubles(x, n * p), read_doubles(y, n), n, p};
  SEXP result = PROTECT(new_matrix(p + 1, p + 1));
  cc_triangle(&runner, tall, REAL(result),
              new_zeros(cc_triangle_workspace(tall) * sizeof(double)));
  UNPROTECT(1);
  return result;
}

SEXP call_pair_sums(SEXP terms, SEXP kind, SEXP context) {
  cc_runner runner = read_runner(context);
  SEXP a = read_field(terms, "a");
  SEXP b = read_field(terms, "b");
  cc_pairs pairs = {.kind = (cc_pair_kind)read_within(kind, 0, CC_LOG_SUM),
                    .power = read_within(read_field(terms, "power"), 1, 1e6),
                    .n_rows = (size_t)Rf_nrows(a),
                    .n_a = (size_t)Rf_ncols(a),
                    .n_b = (size_t)Rf_ncols(b)};
  SEXP weight = read_field(terms, "weight");
  if (!Rf_isNull(weight) || pairs.kind != CC_POWER) {
    pairs.weight = read_doubles(weight, pairs.n_rows * pairs.n_a);
  }
  pairs.a = read_doubles(a, pairs.n_rows * pairs.n_a);
  pairs.b = read_doubles(b, pairs.n_rows * pairs.n_b);
  SEXP result = PROTECT(new_matrix(pairs.n_a, pairs.n_b));
  pairs.result = REAL(result);
  cc_for_each(&runner, cc_pair_tasks(&pairs),
              (double)(CC_TILE_A * CC_TILE_B) * ((double)pairs.n_rows + 8),
              runner.kernels->sum_pairs, &pairs);
  UNPROTECT(1);
  return result;
}
