#' Test a null hypothesis by its Bayes factor
#'
#' The Bayes factor is the posterior odds of the null over its prior odds. Each
#' model's help page states its alternative.
#'
#' Under a null that fixes the law of the data, the reciprocal of the Bayes
#' factor has mean 1. By Markov's inequality, min(1, Bayes factor) is then a
#' p-value at every sample size, provided that the prior was chosen without
#' looking at the data.
#'
#' @inheritParams credible_interval
#' @param null The null hypothesis.
#'   * Sparse means: 0 or `NULL`, for no signal at all.
#'   * Multinomial: a numeric vector of probabilities.
#'   * Your own model: a function of `theta` that gives `TRUE` or `FALSE`.
#'   * Regression and finite priors: see their help pages.
#'   * Markov chain: a matrix; see [hoeffding_test()].
#'   * Distribution: a distribution, as for the `base` of [dirichlet_process()].
#'     Or a second sample, as a numeric vector or a fit: the null is then that
#'     both samples have one distribution.
#' @param ... The parameters of a null distribution. For two samples,
#'   `n_permutations`: a whole number, 1999 by default. For a Markov chain,
#'   `epsilon` and `partitions`.
#' @return A list of class `credconf_test`, with three numbers:
#'   * `log_bayes_factor`: the natural logarithm, for the null against the
#'     alternative.
#'   * `se`: its Monte Carlo standard error, which is 0 if nothing was
#'     simulated.
#'   * `p_value`: by permutation for two samples, and `NA` where none is valid.
#' @examples
#' set.seed(1)
#' noise <- rnorm(500)
#' bayes_test(fit_sparse_means(noise))
#' bayes_test(fit_sparse_means(c(noise, 6)))
#'
#' # Mendel's peas against 9:3:3:1
#' bayes_test(fit_multinomial(c(315, 108, 101, 32)), c(9, 3, 3, 1) / 16)
#'
#' bayes_test(fit_distribution(precip), "norm", mean = 35, sd = 14)
#' @export
bayes_test <- function(fit, null = NULL, ...) {
  check_fit(fit)
  test_null(fit, null, ...)
}

#' @param null,assumes Strings: the hypothesis, and what the p-value needs.
#' @param log_bayes_factor,p_value,se Numbers. The defaults suit a point null.
#' @param basis String: where the p-value comes from, or why there is none.
#' @noRd
new_test <- function(
  fit,
  null,
  log_bayes_factor,
  assumes,
  p_value = min(1, exp(log_bayes_factor)),
  basis = "finite-sample",
  se = 0
) {
  structure(
    list(
      format = storage_format,
      model = fit$model,
      null = null,
      log_bayes_factor = log_bayes_factor,
      se = se,
      p_value = p_value,
      basis = basis,
      assumes = assumes
    ),
    class = "credconf_test"
  )
}

#' @export
format.credconf_test <- function(x, ...) {
  p_value <- if (is.na(x$p_value)) {
    "none"
  } else if (x$p_value < 1e-300) {
    "below 1e-300"
  } else {
    format_number(x$p_value)
  }
  format_fields(
    "Bayes test",
    c(
      Model = x$model,
      Null = x$null,
      Evidence = paste0(
        format_exp(abs(x$log_bayes_factor)),
        " to 1 ",
        if (x$log_bayes_factor < 0) "against" else "for",
        " the null (log Bayes factor ",
        if (x$se > 0) {
          sprintf("%.2f, standard error %.2f", x$log_bayes_factor, x$se)
        } else {
          format_number(x$log_bayes_factor)
        },
        ")"
      ),
      `p-value` = paste0(p_value, ", ", x$basis),
      Assumes = x$assumes
    )
  )
}

#' @export
print.credconf_test <- function(x, ...) print_formatted(x, ...)
