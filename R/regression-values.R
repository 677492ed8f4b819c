# Linear functions of a regression's coefficients: the coefficients themselves,
# or the regression function at some points.

#' @param basis Function from positions to a matrix with a row for each, or
#'   `NULL` for the coefficients themselves.
#' @param offset Numeric vector that is added to the values.
#' @noRd
linear_values <- function(
  fit,
  labels,
  basis,
  offset = numeric(length(labels)),
  observed = NULL
) {
  values <- new_quantity(
    "credconf_linear_values",
    fit,
    "",
    labels,
    c(-Inf, Inf),
    basis = basis,
    offset = offset,
    observed = observed
  )
  values$model <- fit$model
  values
}

#' @export
default_quantity.credconf_linear <- function(fit) {
  linear_values(
    fit,
    names(fit$center),
    NULL,
    observed = fit$least_squares$center
  )
}

#' @export
default_quantity.credconf_curve <- function(fit) {
  linear_values(
    fit,
    fill_names(fit$labels, fit$n),
    function(rows) series_basis(fit, fit$x[rows]),
    observed = fit$y
  )
}

#' @export
derived_quantity.credconf_regression <- function(fit, of, at) {
  check_choice(of, "of", "mean")
  if (!is.list(at)) {
    abort_argument(at, "at", "a data frame of the predictors")
  }
  terms <- stats::delete.response(fit$terms)
  frame <- as_input_error(stats::model.frame(
    terms,
    at,
    na.action = stats::na.pass,
    xlev = fit$levels
  ))
  as_input_error(stats::.checkMFClasses(attr(terms, "dataClasses"), frame))
  design <- if (is.null(fit$fitted)) {
    stats::model.matrix(terms, frame, fit$contrasts)
  } else {
    series_basis(fit, as.double(frame[[1]]))
  }
  offset <- stats::model.offset(frame)
  linear_values(
    fit,
    fill_names(frame_labels(frame), nrow(frame)),
    function(rows) {
      if (is_all(rows, nrow(design))) design else design[rows, , drop = FALSE]
    },
    if (is.null(offset)) numeric(nrow(frame)) else offset
  )
}

#' Some of the values, for each column of `coefficients`
#' @noRd
values_at <- function(values, rows, coefficients) {
  coefficients <- unname(as.matrix(coefficients))
  if (is.null(values$basis)) {
    coefficients[rows, , drop = FALSE]
  } else {
    unname(values$basis(rows) %*% coefficients)
  }
}

#' @export
coef.credconf_regression <- function(object, of = NULL, at = NULL, ...) {
  check_dots_empty(...)
  values <- select_quantity(object, of, at, "object")
  stats::setNames(
    c(values_at(values, seq_along(values$labels), object$center)) +
      values$offset,
    values$labels
  )
}

#' The center and scale of the t law of some values
#' @param law List of `center` and `root`, for the coefficients.
#' @noRd
value_law <- function(values, rows, law) {
  parts <- values_at(values, rows, cbind(law$center, law$root))
  list(
    center = parts[, 1] + values$offset[rows],
    scale = sqrt(rowSums(parts[, -1, drop = FALSE]^2))
  )
}

t_limits <- function(values, rows, law, alpha) {
  marginal <- value_law(values, rows, law)
  marginal$center +
    outer(marginal$scale * stats::qt(alpha / 2, law$df), c(1, -1))
}

#' @export
credible_limits.credconf_linear_values <- function(fit, rows, alpha) {
  t_limits(fit, rows, fit$fit, alpha)
}

#' @export
core_limits.credconf_linear_values <- function(
  fit,
  rows,
  alpha,
  method,
  simultaneous
) {
  if (is.null(fit$fit$least_squares)) {
    abort(
      "unproved",
      "A curve can have a spike at any one point, so it has no pointwise confidence intervals.",
      hint = "Use `credible_interval()`, or `confidence_set()` with a known `sigma`."
    )
  }
  list(
    limits = t_limits(fit, rows, fit$fit$least_squares, alpha),
    assumes = regression_assumptions(fit$fit)
  )
}

regression_assumptions <- function(fit) {
  paste0(
    if (is.null(fit$fitted)) "a mean that is linear in the predictors; ",
    "independent normal errors of ",
    if (is.null(fit$sigma)) "one variance" else "exactly the given sigma"
  )
}

#' @export
parameter_table.credconf_linear_values <- function(fit, rows) {
  marginal <- value_law(fit, rows, fit$fit)
  inflation <- if (fit$fit$df > 2) sqrt(1 + 2 / (fit$fit$df - 2)) else Inf
  list2DF(c(
    if (!is.null(fit$observed)) list(observed = unname(fit$observed[rows])),
    list(estimate = marginal$center, std.error = marginal$scale * inflation)
  ))
}

#' Standard multivariate t draws, a row each
#' @noRd
t_draws <- function(n_draws, d, df, seed) {
  with_seed(
    seed[1] %/% 2,
    matrix(stats::rnorm(n_draws * d), n_draws) *
      if (df < Inf) sqrt(df / stats::rchisq(n_draws, df)) else 1
  )
}

#' @export
draw_posterior.credconf_linear_values <- function(fit, n_draws, seed, log) {
  refuse_log(log)
  law <- fit$fit
  coefficients <- law$center +
    tcrossprod(law$root, t_draws(n_draws, ncol(law$root), law$df, seed))
  t(values_at(fit, seq_along(fit$labels), coefficients) + fit$offset)
}

#' Predict from a regression
#'
#' @param object A fit from [fit_regression()].
#' @param newdata A data frame of the predictors. A curve is given only within
#'   the range of its data, and is `NA` elsewhere. Left out, it means the rows
#'   that were fitted.
#' @param ... Must be empty.
#' @return A named numeric vector: the posterior mean of the regression
#'   function. For its intervals, call
#'   `confint(object, of = "mean", at = newdata)` or [credible_interval()].
#' @examples
#' fit <- fit_regression(dist ~ speed, cars)
#' predict(fit, data.frame(speed = c(10, 20)))
#' confint(fit, of = "mean", at = data.frame(speed = c(10, 20)))
#' @export
predict.credconf_regression <- function(object, newdata, ...) {
  check_dots_empty(...)
  check_fit(object, "object")
  if (missing(newdata)) {
    return(stats::setNames(
      c(object$fitted, object$predictions),
      fill_names(object$labels, object$n)
    ))
  }
  coef(object, of = "mean", at = newdata)
}
