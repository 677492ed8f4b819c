#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

#' Hand a fit to other packages
#'
#' `tidy()` gives a row for each parameter, and `glance()` one for the fit.
#' `posterior::as_draws()` draws from the posterior, for the posterior and
#' bayesplot packages.
#'
#' @param x A fit, as from [fit_sparse_means()].
#' @inheritParams credible_interval
#' @inheritParams sample_posterior
#' @param conf.int `TRUE` or `FALSE`: should intervals be included?
#' @param conf.level The same as `level`, as the broom package spells it.
#' @param ... For `tidy()`, must be empty. Otherwise ignored.
#' @return `tidy()` gives a data frame with the columns
#'   * `term`, the name, and `observed`, the estimate from the data alone,
#'     if there is one;
#'   * `estimate`, as from `coef()`;
#'   * `std.error`, the posterior standard deviation, where it has a closed
#'     form;
#'   * for sparse means, `inclusion`;
#'   * `conf.low` and `conf.high`, the confidence interval, or `NA` where no
#'     proof exists;
#'   * `cred.low` and `cred.high`, the credible interval.
#'
#'   `glance()` gives a data frame with `model`, `nobs` and a few
#'   figures of the model's own.
#'
#'   `as_draws()` gives a `draws_matrix`. Unnamed parameters are called
#'   `theta[1]`, `theta[2]` and so on, and repeated names are made unique.
#' @examples
#' fit <- fit_sparse_means(c(a = 0.3, b = -1.1, c = 2.4, d = 6))
#' tidy(fit)
#' glance(fit)
#' @examplesIf requireNamespace("posterior", quietly = TRUE)
#' summary(posterior::as_draws(fit))
#' @export
tidy.credconf_fit <- function(
  x,
  level = 0.95,
  conf.int = TRUE, # nolint: object_name_linter.
  conf.level = level, # nolint: object_name_linter.
  parm = NULL,
  simultaneous = FALSE,
  of = NULL,
  at = NULL,
  ...
) {
  check_dots_empty(...)
  target <- select_quantity(x, of, at, "x")
  labels <- parameter_names(target)
  rows <- select_rows(parm, labels)
  table <- c(list(term = take(labels, rows)), parameter_table(target, rows))
  if (check_flag(conf.int, "conf.int")) {
    intervals <- strongest_intervals(
      x,
      parm,
      conf.level,
      simultaneous,
      of = of,
      at = at
    )
    limits <- unname(plain(intervals))
    credible <- attr(intervals, "credible")
    if (is.null(credible)) {
      credible <- limits
      limits[] <- NA
    }
    table[c("conf.low", "conf.high", "cred.low", "cred.high")] <-
      list(limits[, 1], limits[, 2], credible[, 1], credible[, 2])
  }
  list2DF(table)
}

#' @rdname tidy.credconf_fit
#' @export
glance.credconf_fit <- function(x, ...) {
  check_fit(x, "x")
  list2DF(c(list(model = x$model, nobs = nobs(x)), fit_figures(x)))
}

#' @rdname tidy.credconf_fit
#' @exportS3Method posterior::as_draws
as_draws.credconf_fit <- function(x, n_draws = 1000, ...) {
  draws <- sample_posterior(x, n_draws)
  labels <- colnames(draws)
  unnamed <- which(labels == fill_names(NULL, length(labels)))
  labels[unnamed] <- sprintf("theta[%d]", unnamed)
  colnames(draws) <- make.unique(labels)
  posterior::as_draws_matrix(draws)
}
