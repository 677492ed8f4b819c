#' Credible intervals, and confidence intervals that contain them
#'
#' `credible_interval()` gives the equal-tailed interval of each parameter's
#' posterior. It need not cover the truth as often as its level suggests.
#' `confint()` enlarges it until it does, for every value of the parameter, at
#' your sample size, however wrong the prior.
#'
#' The confidence interval is the smallest that contains both the credible
#' interval and a short interval with proved coverage. Each model's help page
#' gives that proof and its assumptions.
#'
#' The level of a single interval holds for a parameter chosen before seeing the
#' data. To report the parameters that stand out, use `simultaneous = TRUE`.
#'
#' @param fit A fit, as from [fit_sparse_means()].
#' @param object The same.
#' @param parm The parameters: a vector of names, of positions (negative to
#'   leave them out) or of logical values. `NULL` means all.
#' @param level A number strictly between 0 and 1.
#' @param method A string. A model that lacks a method stops and says why.
#'   * `"exact"`: the shortest proved construction.
#'   * `"anytime"`: proved, and still valid if you stopped collecting data
#'     because of what they showed.
#'   * `"theorem"`: Theorem 4.12 of Kleijn (2021) as written, with its constants
#'     computed. It is wide, and meant for teaching.
#'   * `"minimal"` and `"calibrated"`: found by simulation; see [fit_model()].
#' @param simultaneous `TRUE` or `FALSE`: should the level hold for all of the
#'   fit's parameters at once? It is shared among all of them, whatever `parm`.
#' @param of,at A string that names a derived quantity, such as `"entropy"` or
#'   `"cdf"`, and a numeric vector of points at which to take it. Each model's
#'   help page lists its own. For [fit_model()], `of` is a function.
#' @param ... Must be empty.
#' @return A numeric matrix of class `credconf_interval`, with the columns
#'   `lower` and `upper` and a row for each parameter, named as `coef(fit)`. It
#'   prints its level and guarantee, and has a [plot()][plot.credconf_fit]
#'   method. Subsetting it or computing with it gives a plain matrix.
#' @seealso [confidence_set()] for all parameters jointly; [covers()].
#' @examples
#' fit <- fit_sparse_means(c(a = 0.3, b = -1.1, c = 2.4, d = 6))
#' credible_interval(fit)
#' confint(fit)
#' confint(fit, "d", level = 0.99, simultaneous = TRUE)
#' @export
credible_interval <- function(
  fit,
  parm = NULL,
  level = 0.95,
  simultaneous = FALSE,
  of = NULL,
  at = NULL
) {
  request <- interval_request(
    select_quantity(fit, of, at),
    parm,
    level,
    simultaneous
  )
  limits <- credible_limits(request$target, request$rows, request$alpha)
  request$claim$draws <- attr(limits, "draws")
  new_interval(limits, request$labels, request$claim)
}

#' @rdname credible_interval
#' @export
confint.credconf_fit <- function(
  object,
  parm = NULL,
  level = 0.95,
  method = "exact",
  simultaneous = FALSE,
  of = NULL,
  at = NULL,
  ...
) {
  check_dots_empty(...)
  target <- select_quantity(object, of, at, "object")
  request <- interval_request(target, parm, level, simultaneous)
  method <- check_method(method, target)
  core <- core_limits(target, request$rows, request$alpha, method, simultaneous)
  request$claim$numerical <- core$numerical
  credible <- credible_limits(target, request$rows, request$alpha)
  new_interval(
    .Call(C_hull, core$limits, credible),
    request$labels,
    confidence_claim(request$claim, method, core$assumes),
    credible
  )
}

#' The checked arguments that both verbs share
#' @noRd
interval_request <- function(target, parm, level, simultaneous) {
  level <- check_level(level)
  simultaneous <- check_flag(simultaneous, "simultaneous")
  labels <- parameter_names(target)
  rows <- select_rows(parm, labels)
  sharers <- if (simultaneous) family_size(target) else 1
  scope <- if (sharers > 1) {
    paste("for all", format_count(sharers), "at once")
  } else {
    "for each"
  }
  list(
    target = target,
    rows = rows,
    labels = take(labels, rows),
    alpha = (1 - level) / sharers,
    claim = c(
      credible_claim(target$model, level, scope),
      list(range = parameter_range(target))
    )
  )
}

#' Confidence intervals or, where no proof exists, credible ones
#' @noRd
strongest_intervals <- function(fit, parm, level, simultaneous = FALSE, ...) {
  tryCatch(
    confint(fit, parm, level, simultaneous = simultaneous, ...),
    credconf_error_unproved = function(error) {
      credible_interval(fit, parm, level, simultaneous, ...)
    }
  )
}
