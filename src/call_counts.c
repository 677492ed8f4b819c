#include "bridge.h"
#include "calls.h"
#include "core/counts/binomial.h"
#include "core/simplex.h"

/* Columns of equal length in, lower and upper limits out. */
typedef struct {
  size_t n;
  const double *successes, *failures, *a, *b;
  double alpha;
  cc_upper_limit upper_limit;
  double *limits;
  int upper; /* for a Beta quantile: which tail holds alpha */
} limits_job;

static void beta_rows(const void *data, cc_range rows) {
  const limits_job *const job = data;
  for (size_t i = rows.first; i < rows.end; i++) {
    const cc_beta law = {job->a[i], job->b[i]};
    job->limits[i] =
        (job->upper ? cc_beta_upper : cc_beta_lower)(law, job->alpha).below;
  }
}

SEXP call_beta_quantile(SEXP a, SEXP b, SEXP tail, SEXP upper, SEXP context) {
  cc_runner runner = read_runner(context);
  const size_t n = (size_t)Rf_xlength(a);
  SEXP result = PROTECT(new_doubles(n));
  const limits_job job = {.a = read_doubles(a, n),
                          .b = read_doubles(b, n),
                          .alpha = read_within(tail, 0, 0.5),
                          .limits = REAL(result),
                          .upper = Rf_asLogical(upper)};
  cc_for_each_unthreaded(&runner, n, 2e3, beta_rows, &job);
  UNPROTECT(1);
  return result;
}

static void binomial_rows(const void *data, cc_range rows) {
  const limits_job *const job = data;
  for (size_t i = rows.first; i < rows.end; i++) {
    const cc_binomial given = {job->successes[i],
                               job->failures[i],
                               {job->a[i], job->b[i]},
                               job->alpha};
    const cc_binomial swapped = {given.failures, given.successes,
                                 cc_swap_shapes(given.prior), given.alpha};
    job->limits[i] = job->upper_limit(swapped).above;
    job->limits[job->n + i] = job->upper_limit(given).below;
  }
}

SEXP call_binomial_limits(SEXP cells, SEXP alpha, SEXP anytime, SEXP context) {
  cc_runner runner = read_runner(context);
  const size_t n = (size_t)Rf_xlength(read_field(cells, "a"));
  SEXP result = PROTECT(new_matrix(n, 2));
  const limits_job job = {n,
                          read_doubles(read_field(cells, "successes"), n),
                          read_doubles(read_field(cells, "failures"), n),
                          read_doubles(read_field(cells, "a"), n),
                          read_doubles(read_field(cells, "b"), n),
                          read_within(alpha, 0, 1),
                          Rf_asLogical(anytime) ? cc_ratio_upper
                                                : cc_minimal_upper,
                          REAL(result),
                          0};
  cc_for_each_unthreaded(&runner, n, 5e4, binomial_rows, &job);
  UNPROTECT(1);
  return result;
}

static cc_summary read_summary(SEXP kind, SEXP terms, size_t n_cells) {
  cc_summary summary = {(cc_summary_kind)read_within(kind, CC_CELLS, CC_BAND),
                        NULL, (size_t)Rf_xlength(terms)};
  size_t needed = ANY_LENGTH;
  if (summary.kind >= CC_MEAN && summary.kind != CC_ENTROPY) {
    needed = summary.kind == CC_BAND ? 2 * n_cells : n_cells;
  }
  summary.term = read_doubles(terms, needed);
  return summary;
}

SEXP call_simplex_sample(SEXP law, SEXP kind, SEXP terms, SEXP n_draws,
                         SEXP seed, SEXP context) {
  cc_runner runner = read_runner(context);
  const size_t n_cells =
      (size_t)read_within(read_field(law, "n_cells"), 1, INT32_MAX);
  const size_t group =
      (size_t)read_within(read_field(law, "group"), 0, (double)n_cells);
  if (group > 0 ? n_cells % group != 0 : (n_cells & (n_cells - 1)) != 0) {
    Rf_error("This credconf object is damaged: its cells do not fit its law.");
  }
  const double *const shape =
      read_doubles(read_field(law, "shape"), cc_simplex_shapes(n_cells, group));
  cc_simplex_sampler sampler = {.law = {n_cells, group, shape, read_seed(seed)},
                                .summary = read_summary(kind, terms, n_cells),
                                .n_draws =
                                    (size_t)read_within(n_draws, 1, INT32_MAX)};
  cc_arena arena = {NULL, 0};
  cc_simplex_layout(&sampler, &arena, &runner);
  arena = (cc_arena){new_workspace(arena.used), 0};
  cc_simplex_layout(&sampler, &arena, &runner);
  SEXP result = PROTECT(
      new_matrix(sampler.n_draws, cc_summary_size(sampler.summary, n_cells)));
  cc_simplex_sample(&runner, &sampler, REAL(result));
  UNPROTECT(1);
  return result;
}
