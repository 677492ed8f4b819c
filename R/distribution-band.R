# The proved band for a distribution function.

#' @export
credible_region.credconf_distribution <- function(fit, claim, metric) {
  check_metric(metric, "supremum")
  credible_band(fit, claim)
}

#' @export
core_region.credconf_distribution <- function(fit, credible, ...) {
  check_dots_empty(...)
  core <- if (bands_coincide(fit)) {
    credible
  } else {
    order_statistic_band(fit, credible$knots, credible$claim)
  }
  c(core, assumes = sample_assumptions)
}

sample_assumptions <- "independent observations from one distribution"

distinct_values <- function(sorted) {
  if (is.unsorted(sorted, strictly = TRUE)) sorted[run_ends(sorted)] else sorted
}

#' The distinct observations, with `n_more` quantiles of the base among them
#' @noRd
band_knots <- function(fit, n_more) {
  more <- base_quantile(fit$prior$base, seq_len(n_more) / (n_more + 1))
  distinct_values(sort_numbers(c(fit$sorted, more)))
}

#' F at the i-th observation is at least the i-th of n uniforms, and just before
#' it at most that
#' @param knots Increasing numeric vector that holds every observation.
#' @noRd
order_statistic_band <- function(fit, knots, claim) {
  n <- nobs(fit)
  bound <- c(0, uniform_bounds(n, 1 - claim$level))
  if (identical(knots, fit$sorted)) {
    return(new_band(knots, bound, 1 - bound[(n + 1):1], claim))
  }
  count <- c(0L, findInterval(knots, fit$sorted))
  new_band(knots, bound[count + 1L], 1 - bound[n + 1L - count], claim)
}

#' Monotone bounds about `center` that hold the claim's level of some draws
#' @param distances Function from each point's scale to each draw's largest
#'   scaled distance from the center.
#' @noRd
band_about <- function(center, n, claim, distances) {
  scale <- sqrt(center * (1 - center) + 4 / n)
  reach <- upper_draw(distances(scale), 1 - claim$level) * scale
  list(
    lower = cummax(pmax(center - reach, 0)),
    upper = rev(cummin(rev(pmin(center + reach, 1))))
  )
}

last_bounds <- new.env(parent = emptyenv())

#' Lower bounds for the order statistics of `n` uniforms; see band.h in the core
#'
#' The last exact result is kept: a band needs it twice, and a simulation often.
#' @noRd
uniform_bounds <- function(n, alpha) {
  exact <- n <= 1e4 && alpha >= 1e-8
  context <- core_context("Finding the band")
  key <- c(n, alpha, context$lanes)
  if (exact && identical(last_bounds$key, key)) {
    return(last_bounds$value)
  }
  bounds <- .Call(
    C_uniform_band,
    as.double(n),
    min(alpha, 0.99),
    exact,
    context
  )
  if (exact) {
    list2env(list(key = key, value = bounds), last_bounds)
  }
  bounds
}
