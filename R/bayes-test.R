#' Test a null hypothesis by its Bayes factor
#'
#' The Bayes factor is the posterior odds of the null over its prior odds. For
#' sparse means the null is that there is no signal at all, and the alternative
#' is the fit's prior given at least one.
#'
#' Under a null that fixes the law of the data, the reciprocal of the Bayes
#' factor has mean 1. By Markov's inequality, min(1, Bayes factor) is then a
#' p-value at every sample size, provided that the prior was chosen without
#' looking at the data.
#'
#' @inheritParams credible_interval
#' @param null The null hypothesis. For sparse means it is 0, or `NULL` for the
#'   same.
#' @return A list of class `credconf_test`, with three numbers:
#'   * `log_bayes_factor`: the natural logarithm, for the null against the
#'     alternative.
#'   * `se`: its Monte Carlo standard error, which is 0 if nothing was simulated.
#'   * `p_value`.
#' @examples
#' set.seed(1)
#' noise <- rnorm(500)
#' bayes_test(fit_sparse_means(noise))
#' bayes_test(fit_sparse_means(c(noise, 6)))
#' @export
bayes_test <- function(fit, null = NULL, ...) {
  check_fit(fit)
  test_null(fit, null, ...)
}

#' The test of a point null
#' @param null,assumes Strings: the hypothesis, and what the p-value needs.
#' @param log_bayes_factor Number.
#' @noRd
new_test <- function(fit, null, log_bayes_factor, assumes) {
  structure(
    list(
      format = storage_format,
      model = fit$model,
      null = null,
      log_bayes_factor = log_bayes_factor,
      se = 0,
      p_value = min(1, exp(log_bayes_factor)),
      assumes = assumes
    ),
    class = "credconf_test"
  )
}

#' @export
format.credconf_test <- function(x, ...) {
  size <- abs(x$log_bayes_factor)
  odds <- if (size < 700) {
    format_number(exp(size))
  } else {
    paste0("exp(", format_number(size), ")")
  }
  format_fields(
    "Bayes test",
    c(
      Model = x$model,
      Null = x$null,
      Evidence = paste0(
        odds,
        " to 1 ",
        if (x$log_bayes_factor < 0) "against" else "for",
        " the null (log Bayes factor ",
        format_number(x$log_bayes_factor),
        ")"
      ),
      `p-value` = paste0(
        if (x$p_value < 1e-300) "below 1e-300" else format_number(x$p_value),
        ", finite-sample"
      ),
      Assumes = x$assumes
    )
  )
}

#' @export
print.credconf_test <- function(x, ...) print_formatted(x, ...)
