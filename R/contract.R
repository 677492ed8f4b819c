# The contract between a model and the verbs that all models share.
#
# A model is a class with methods for coef(), nobs() and the generics below.
# They get checked arguments: `rows` holds positions in coef(), and `alpha` is
# the probability that one interval may leave out.

#' @param class String: the model's class.
#' @param model String: its name in print.
#' @param ... Plain data, never functions or environments.
#' @noRd
new_fit <- function(class, model, ...) {
  structure(
    list(format = storage_format, model = model, ...),
    class = c(class, "credconf_fit")
  )
}

check_fit <- function(fit, arg = "fit") {
  check_class(fit, arg, "credconf_fit", "a fit, as from `fit_sparse_means()`")
  check_format(fit$format, arg)
}

#' @return Character vector: the names of `coef(fit)`.
#' @noRd
parameter_names <- function(fit) UseMethod("parameter_names")

#' @return Number: the intervals among which a simultaneous level is shared.
#' @noRd
family_size <- function(fit) UseMethod("family_size")

#' @return Numeric vector: the least and the largest value of any parameter.
#' @noRd
parameter_range <- function(fit) UseMethod("parameter_range")

#' @export
parameter_range.default <- function(fit) c(-Inf, Inf)

#' @export
family_size.default <- function(fit) length(parameter_names(fit))

#' @return Numeric matrix: the equal-tailed lower and upper limits of `rows`. If
#'   they were simulated, its attribute `draws` says from how many.
#' @noRd
credible_limits <- function(fit, rows, alpha) UseMethod("credible_limits")

#' Intervals with proved coverage, which need not contain the credible ones
#' @return List of `limits`, as above, and `assumes`, a string; and
#'   `numerical = TRUE` if the ends come from a search that may fall short.
#' @noRd
core_limits <- function(fit, rows, alpha, method, simultaneous) {
  UseMethod("core_limits")
}

#' @param claim From `credible_claim()`.
#' @param metric String, or `NULL` for the model's default.
#' @return A ball or a band.
#' @noRd
credible_region <- function(fit, claim, metric) UseMethod("credible_region")

#' A set of the same shape as `credible` with proved coverage
#' @return List of `assumes`, a string, and what `hull()` needs for that shape.
#' @noRd
core_region <- function(fit, credible, ...) UseMethod("core_region")

#' The default joins the two regions above. A model overrides it for a `method`
#' that builds its set in another way.
#' @noRd
confidence_region <- function(fit, claim, metric, method, ...) {
  UseMethod("confidence_region")
}

#' @return String: why the model lacks a confidence method. `NULL` if it has it.
#' @noRd
refusal <- function(fit, method) UseMethod("refusal")

#' @param seed From `draw_seed()`. Use it only after every check.
#' @return Numeric matrix with a row for each draw.
#' @noRd
draw_posterior <- function(fit, n_draws, seed, log) UseMethod("draw_posterior")

#' @return From `new_test()`.
#' @noRd
test_null <- function(fit, null, ...) UseMethod("test_null")

#' @param detail Flag: whether to add the slower fields of a summary.
#' @return Named character vector, for `format_fields()`.
#' @noRd
fit_fields <- function(fit, detail) UseMethod("fit_fields")

#' @return Named list of single values, for `glance()`.
#' @noRd
fit_figures <- function(fit) UseMethod("fit_figures")

#' @return Data frame with `observed` and `estimate`, as in `coef()`, for
#'   `rows`; then `std.error` and any probabilities, if they have a closed form.
#' @noRd
parameter_table <- function(fit, rows) UseMethod("parameter_table")

#' Plots order the parameters by a score; tables show those of largest size
#' @return List of `score`, a numeric vector, and two strings: its `name`, and
#'   the name of its `size`.
#' @noRd
ranking <- function(fit) UseMethod("ranking")

#' What `of` and `at` ask for
#' @return From `new_quantity()`.
#' @noRd
derived_quantity <- function(fit, of, at) UseMethod("derived_quantity")

#' @export
derived_quantity.credconf_fit <- function(fit, of, at) {
  abort("unsupported", "`of` and `at` have no meaning for ", fit$model, ".")
}

#' What `coef()` describes: the fit itself, unless it has no finite parameter
#' @noRd
default_quantity <- function(fit) UseMethod("default_quantity")

#' @export
default_quantity.credconf_fit <- function(fit) fit

#' The default quantity, or the one that `of` and `at` ask for
#' @noRd
select_quantity <- function(fit, of, at, arg = "fit") {
  check_fit(fit, arg)
  if (is.null(of) && is.null(at)) {
    default_quantity(fit)
  } else {
    derived_quantity(fit, of, at)
  }
}

#' @export
coef.credconf_fit <- function(object, of = NULL, at = NULL, ...) {
  check_dots_empty(...)
  target <- select_quantity(object, of, at, "object")
  labels <- parameter_names(target)
  stats::setNames(parameter_table(target, seq_along(labels))$estimate, labels)
}

#' @export
refusal.credconf_fit <- function(fit, method) {
  switch(
    method,
    anytime = "only a fixed sample size is proved for it",
    theorem = "the constants of Theorem 4.12 are not computed for this model",
    calibrated = "the exact enlargement needs no simulation"
  )
}

#' @export
test_null.credconf_fit <- function(fit, null, ...) {
  abort(
    "unsupported",
    "There is no Bayes factor for a ",
    fit$model,
    ": its prior is flat, or tuned on the data."
  )
}
