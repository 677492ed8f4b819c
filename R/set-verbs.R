#' Credible sets, and confidence sets that contain them
#'
#' `credible_set()` gives a set of values of the whole parameter that holds at
#' least `level` of the posterior. `confidence_set()` enlarges it until it
#' covers the truth with probability at least `level`, for every value of the
#' parameter, at your sample size, however wrong the prior.
#'
#' The confidence set is the smallest of its shape that contains both the
#' credible set and a set with proved coverage. Each model's help page gives
#' that proof and its assumptions.
#'
#' @inheritParams credible_interval
#' @param fit A fit. `credible_set()` also takes bare draws, in any form that
#'   [fit_model()] takes, and gives a ball about their mean.
#' @param metric A string that names the distance, or `NULL` for the model's
#'   first.
#'   * Sparse means: `"euclidean"`, in standard errors,
#'     \eqn{\|(\theta - \theta') / s\|}{|(theta - theta') / se|}.
#'   * Probabilities: `"hellinger"`,
#'     \eqn{H^2 = \sum (\sqrt{p} - \sqrt{q})^2 / 2}{H^2 = sum((sqrt(p) - sqrt(q))^2) / 2},
#'     or `"total_variation"`, \eqn{\sum |p - q| / 2}{sum(abs(p - q)) / 2}.
#'   * Your own model, or bare draws: `"mahalanobis"`, `"euclidean"`, or a
#'     function of two named numeric vectors that gives their distance.
#'   * Markov chains: `"total_variation"` or `"hellinger"`, in the farthest row.
#'   * Distribution functions: `"supremum"`, which gives a band.
#'   * Regression and boundaries have one distance each; see their help.
#' @param ... For sparse means, `max_signals`: a whole number that is known,
#'   without the data, to be at least the number of nonzero means.
#' @return A list that prints its level and guarantee, and has a
#'   [plot()][plot.credconf_set] method.
#'   * A `credconf_ball` has `center` (a numeric vector), `radius` and `metric`.
#'     A confidence ball also has `credible_radius`.
#'   * A `credconf_band` has the numeric vectors `knots`, `lower` and `upper`.
#'     The bounds hold before the first knot, and then from each knot until the
#'     next. A confidence band also has `credible_lower` and `credible_upper`.
#'   * A `credconf_ratio_set`, which the likelihood defines, has no radius.
#' @seealso [covers()] and [enlarge()].
#' @examples
#' set.seed(1)
#' theta <- rep(c(5, 0), c(10, 990))
#' fit <- fit_sparse_means(rnorm(1000, theta))
#' credible_set(fit)
#' ball <- confidence_set(fit)
#' ball
#' covers(ball, theta)
#' confidence_set(fit, max_signals = 10)$radius
#' @export
credible_set <- function(fit, level = 0.95, metric = NULL) {
  if (!inherits(fit, "credconf_fit")) {
    return(bare_credible_set(fit, check_level(level), metric))
  }
  check_fit(fit)
  credible_region(fit, credible_claim(fit$model, check_level(level)), metric)
}

#' @rdname credible_set
#' @export
confidence_set <- function(
  fit,
  level = 0.95,
  metric = NULL,
  method = "exact",
  ...
) {
  check_fit(fit)
  method <- check_method(method, fit)
  confidence_region(
    fit,
    credible_claim(fit$model, check_level(level)),
    metric,
    method,
    ...
  )
}

#' @export
confidence_region.credconf_fit <- function(fit, claim, metric, method, ...) {
  credible <- credible_region(fit, claim, metric)
  core <- core_region(fit, credible, ...)
  set <- hull(credible, core)
  set$claim <- confidence_claim(claim, method, core$assumes)
  set
}

#' @param choices Character vector: the model's metrics, its default first.
#' @noRd
check_metric <- function(metric, choices) {
  if (is.null(metric)) choices[1] else check_choice(metric, "metric", choices)
}

#' The smallest set of its shape that contains `set` and `other`
#'
#' The result remembers the credible set that it grew from.
#' @param other List with the `radius`, or the `lower` and `upper`, of a set.
#' @noRd
hull <- function(set, other) UseMethod("hull")

#' @export
print.credconf_set <- function(x, ...) print_formatted(x, ...)

#' Enlarge a set by a radius of your choice
#'
#' Adds every point within `radius` of the set. This is Definition 4.11 of
#' Kleijn (2021), with balls as the neighbourhoods. The result claims no
#' coverage; [confidence_set()] and [confint()][confint.credconf_fit] choose an
#' enlargement for which coverage is proved.
#'
#' @param set Intervals, a ball or a band.
#' @param radius A non-negative number, in the set's own distance. Intervals
#'   also take a numeric vector with one for each row.
#' @return An object of the same class as `set`.
#' @inherit credconf-package references
#' @examples
#' fit <- fit_sparse_means(c(a = 0.3, b = -1.1, c = 2.4, d = 6))
#' enlarge(credible_interval(fit), 0.5)
#' enlarge(credible_set(fit), 1)
#' @export
enlarge <- function(set, radius) {
  check_set(set)
  UseMethod("enlarge")
}

#' @export
enlarge.credconf_set <- function(set, radius) {
  set <- hull(set, widened(set, check_number(radius, "radius", 0, Inf)))
  set$claim <- enlarged_claim(set$claim)
  set
}

#' @return What `hull()` needs of the points within `radius` of the set.
#' @noRd
widened <- function(set, radius) UseMethod("widened")

#' @export
enlarge.credconf_interval <- function(set, radius) {
  radius <- as_numbers(radius, "radius")
  if (length(radius) != 1) {
    radius <- as_point(radius, rownames(set), "radius")
  }
  check_elements(radius, is.na(radius) | radius < 0, "radius", "non-negative")
  credible <- attr(set, "credible")
  range <- attr(set, "claim")$range
  new_interval(
    cbind(
      pmax(set[, "lower"] - radius, range[1]),
      pmin(set[, "upper"] + radius, range[2])
    ),
    rownames(set),
    enlarged_claim(attr(set, "claim")),
    if (is.null(credible)) unname(plain(set)) else credible
  )
}

#' Does a set contain a value of the parameter?
#'
#' Parameters whose data were missing are not constrained.
#'
#' @param set Intervals, a ball or a band.
#' @param theta A numeric vector with a value for each parameter, matched by
#'   name if it has their names. For a Markov chain, a transition matrix will
#'   do. For a band, a vectorised distribution function.
#' @param each `TRUE` or `FALSE`: should intervals answer row by row?
#' @param ... Must be empty.
#' @return `TRUE` or `FALSE`. With `each = TRUE`, a named logical vector, which
#'   is `NA` where the data were missing.
#' @examples
#' theta <- c(0, 0, 2, 6)
#' fit <- fit_sparse_means(c(0.3, -1.1, 0.6, 5.2))
#' covers(credible_interval(fit), theta, each = TRUE)
#' covers(confint(fit), theta)
#' covers(confidence_set(fit), theta)
#' @export
covers <- function(set, theta, ...) {
  check_set(set)
  UseMethod("covers")
}

#' @rdname covers
#' @export
covers.credconf_interval <- function(set, theta, each = FALSE, ...) {
  check_dots_empty(...)
  each <- check_flag(each, "each")
  limits <- unname(plain(set))
  theta <- as_point(theta, rownames(set), "theta", needed = !is.na(limits[, 1]))
  inside <- limits[, 1] <= theta & theta <= limits[, 2]
  if (each) {
    stats::setNames(inside, rownames(set))
  } else {
    all(inside, na.rm = TRUE)
  }
}

check_set <- function(set) {
  check_class(
    set,
    "set",
    c("credconf_interval", "credconf_set"),
    "intervals or a set, as from `confint()` or `confidence_set()`"
  )
  check_format(
    (if (is.list(set)) set$claim else attr(set, "claim"))$format,
    "set"
  )
}

#' One number for each of the parameters called `labels`
#' @param needed Logical vector: where `NA` is refused.
#' @param noun String: what the labels name.
#' @inheritParams align_names
#' @noRd
as_point <- function(
  x,
  labels,
  arg,
  needed = TRUE,
  strict = FALSE,
  noun = "parameter"
) {
  if (
    is.matrix(x) &&
      nrow(x) > 1 &&
      nrow(x) == ncol(x) &&
      all(grepl("->", labels, fixed = TRUE))
  ) {
    x <- stats::setNames(
      c(t(x)),
      if (!is.null(dimnames(x))) transition_names(rownames(x), colnames(x))
    )
  }
  x <- as_numbers(x, arg)
  if (length(x) != length(labels)) {
    abort(
      "input",
      "`",
      arg,
      "` must have ",
      count_of(length(labels), "value"),
      ", one for each ",
      noun,
      ", not ",
      format_count(length(x)),
      "."
    )
  }
  x <- align_names(x, labels, arg, strict)
  check_elements(x, is.na(x) & needed, arg, "known")
  x
}
