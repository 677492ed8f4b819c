#' Posterior summaries of sparse means
#'
#' All are exact and deterministic.
#'
#' @param fit,object A fit from [fit_sparse_means()].
#' @inheritParams credible_interval
#' @param type A string: `"mean"` or `"median"`. The median is exactly 0 unless
#'   the inclusion probability is above 1/2.
#' @param at A numeric vector of values of the mean.
#' @param probs A numeric vector of probabilities: 0, or from 1e-20 to 1.
#' @return
#' * `inclusion()`: a named numeric vector of the posterior probabilities that
#'   each mean is not 0.
#' * `coef()`: a named numeric vector of posterior means or medians.
#' * `marginal_cdf()`: a numeric matrix of the posterior probabilities that each
#'   mean (a row) is at most each value of `at` (a column).
#' * `marginal_quantile()`: a numeric matrix of posterior quantiles, with a row
#'   for each mean and a column for each of `probs`.
#' * `signal_count()`: a numeric vector of the posterior probabilities of 0, 1,
#'   ..., `nobs(fit)` signals, named by those numbers.
#' @examples
#' fit <- fit_sparse_means(c(a = 0.3, b = -1.1, c = 2.4, d = 6))
#' inclusion(fit)
#' coef(fit, type = "median")
#' marginal_cdf(fit, at = c(-1, 0, 1))
#' marginal_quantile(fit, c(0.1, 0.9), parm = "c")
#' signal_count(fit)
#' @export
inclusion <- function(fit) {
  check_sparse_fit(fit)
  stats::setNames(fit$inclusion, parameter_names(fit))
}

#' @rdname inclusion
#' @export
coef.credconf_sparse_means <- function(object, type = "mean", ...) {
  check_fit(object, "object")
  check_dots_empty(...)
  value <- switch(
    check_choice(type, "type", c("mean", "median")),
    mean = object$mean,
    median = c(sparse_quantiles(object, 0.5, 0.5))
  )
  stats::setNames(value, parameter_names(object))
}

#' @rdname inclusion
#' @export
marginal_cdf <- function(fit, at, parm = NULL) {
  at <- unname(as_numbers(at, "at"))
  check_elements(at, is.na(at), "at", "known")
  marginal_table(fit, parm, as.character(at), function(data) {
    .Call(C_marginal_cdf, data, at, core_context("Integrating the posterior"))
  })
}

#' @rdname inclusion
#' @export
marginal_quantile <- function(fit, probs = c(0.025, 0.5, 0.975), parm = NULL) {
  probs <- unname(as_numbers(probs, "probs"))
  check_elements(
    probs,
    is.na(probs) | probs < 0 | probs > 1,
    "probs",
    "from 0 to 1"
  )
  check_elements(
    probs,
    probs > 0 & probs < 1e-20,
    "probs",
    "0 or at least 1e-20",
    kind = "limit"
  )
  marginal_table(fit, parm, vapply(probs, format_level, ""), function(data) {
    sparse_quantiles(data, probs, 1 - probs)
  })
}

#' @rdname inclusion
#' @export
signal_count <- function(fit) {
  check_sparse_fit(fit)
  probability <- .Call(
    C_size_posterior,
    slab_moments(fit)$log_factor,
    size_log_prior(fit$size, fit$n_used),
    core_context("Counting the signals")
  )
  names(probability) <- 0:fit$n_used
  probability
}

check_sparse_fit <- function(fit) {
  check_class(
    fit,
    "fit",
    "credconf_sparse_means",
    "a fit from `fit_sparse_means()`"
  )
  check_fit(fit)
}

#' @param columns Character vector: the columns' names.
#' @param compute Function from the result of `sparse_rows()` to a matrix.
#' @noRd
marginal_table <- function(fit, parm, columns, compute) {
  check_sparse_fit(fit)
  labels <- parameter_names(fit)
  rows <- select_rows(parm, labels)
  check_cells(length(columns), length(rows), "points")
  table <- compute(sparse_rows(fit, rows))
  dimnames(table) <- list(take(labels, rows), columns)
  table
}

#' @param below,above Numeric vectors: the probabilities either side.
#' @noRd
sparse_quantiles <- function(data, below, above) {
  .Call(
    C_marginal_quantile,
    data,
    below,
    above,
    core_context("Finding quantiles")
  )
}
