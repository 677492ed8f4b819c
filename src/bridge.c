#include "bridge.h"

#include "core/simd/kernels.h"

#include <R_ext/Utils.h>
#include <limits.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

const double *read_doubles(SEXP x, size_t length) {
  if (TYPEOF(x) != REALSXP ||
      (length != ANY_LENGTH && (size_t)XLENGTH(x) != length)) {
    Rf_error("This credconf object is damaged: a part has the wrong type or "
             "length.");
  }
  return REAL_RO(x);
}

double read_within(SEXP x, double least, double most) {
  const double value = *read_doubles(x, 1);
  if (!(value >= least && value <= most)) {
    Rf_error("This credconf object is damaged: %g is out of range.", value);
  }
  return value;
}

SEXP read_field(SEXP list, const char *name) {
  SEXP names = Rf_getAttrib(list, R_NamesSymbol);
  for (R_xlen_t i = 0; TYPEOF(list) == VECSXP && i < Rf_xlength(names); i++) {
    if (strcmp(CHAR(STRING_ELT(names, i)), name) == 0) {
      return VECTOR_ELT(list, i);
    }
  }
  Rf_error("This credconf object is damaged: it has no `%s`.", name);
}

static void call_back(SEXP context, const char *name, double value) {
  SEXP argument = PROTECT(Rf_ScalarReal(value));
  SEXP call = PROTECT(Rf_lang2(read_field(context, name), argument));
  Rf_eval(call, R_BaseEnv);
  UNPROTECT(2);
}

static void poll(void *context, double done) {
  R_CheckUserInterrupt();
  call_back(context, "progress", done);
}

cc_runner read_runner(SEXP context) {
  R_CheckUserInterrupt(); /* for loops in R over calls too short to poll */
  return (cc_runner){
      .kernels = cc_choose_kernels(
          (int)read_within(read_field(context, "lanes"), 1, INT_MAX)),
      .threads = (int)read_within(read_field(context, "threads"), 1, INT_MAX),
      .poll = poll,
      .listener = context};
}

uint64_t read_seed(SEXP seed) {
  const double *const halves = read_doubles(seed, 2);
  return (uint64_t)halves[0] << 32 | (uint64_t)halves[1];
}

cc_schedule read_schedule(SEXP schedule) {
  const double *const counts = read_doubles(schedule, 3);
  return (cc_schedule){(size_t)counts[0], (size_t)counts[1],
                       counts[2] >= 1 ? (size_t)counts[2] : 1};
}

/* Touching fresh memory page by page costs more than most of the numerics, so
 * ask for large pages. This is only advice, and may be refused. */
static void prefer_large_pages(void *memory, size_t bytes) {
#ifdef MADV_HUGEPAGE
  const size_t page = (size_t)2 << 20;
  const size_t skipped = (page - (uintptr_t)memory % page) % page;
  if (bytes >= skipped + page) {
    (void)madvise((char *)memory + skipped, (bytes - skipped) / page * page,
                  MADV_HUGEPAGE);
  }
#else
  (void)memory;
  (void)bytes;
#endif
}

static SEXP with_large_pages(SEXP x) {
  prefer_large_pages(REAL(x), (size_t)XLENGTH(x) * sizeof(double));
  return x;
}

SEXP new_doubles(size_t n) {
  return with_large_pages(Rf_allocVector(REALSXP, (R_xlen_t)n));
}

SEXP new_integers(size_t n) {
  SEXP x = Rf_allocVector(INTSXP, (R_xlen_t)n);
  prefer_large_pages(INTEGER(x), n * sizeof(int));
  return x;
}

SEXP new_matrix(size_t rows, size_t columns) {
  return with_large_pages(Rf_allocMatrix(REALSXP, (int)rows, (int)columns));
}

double *add_doubles(SEXP list, R_xlen_t index, size_t n) {
  return REAL(SET_VECTOR_ELT(list, index, new_doubles(n)));
}

void *new_workspace(size_t bytes) {
  void *const memory = R_alloc(bytes, 1);
  prefer_large_pages(memory, bytes);
  return memory;
}

void *new_zeros(size_t bytes) { return memset(new_workspace(bytes), 0, bytes); }

void check_status(SEXP context, cc_status status) {
  if (status != CC_OK) {
    call_back(context, "fail", status);
  }
}
