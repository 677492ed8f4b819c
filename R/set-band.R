# The band class: the distribution functions between two step functions.

#' @param knots Increasing numeric vector: where the steps are.
#' @param lower,upper Non-decreasing numeric vectors, one longer than `knots`:
#'   the bounds before the first knot, and then from each knot until the next.
#' @noRd
new_band <- function(knots, lower, upper, claim) {
  structure(
    list(knots = knots, lower = lower, upper = upper, claim = claim),
    class = c("credconf_band", "credconf_set")
  )
}

#' @export
hull.credconf_band <- function(set, other) {
  if (is.null(set$credible_lower)) {
    set[c("credible_lower", "credible_upper")] <- set[c("lower", "upper")]
  }
  if (!identical(set[c("lower", "upper")], other[c("lower", "upper")])) {
    set$lower <- pmin(set$lower, other$lower)
    set$upper <- pmax(set$upper, other$upper)
  }
  set
}

#' @export
widened.credconf_band <- function(set, radius) {
  list(lower = pmax(set$lower - radius, 0), upper = pmin(set$upper + radius, 1))
}

# A distribution function is lowest at the start of a step, and highest just
# before its end.
#' @export
covers.credconf_band <- function(set, theta, ...) {
  check_dots_empty(...)
  at_start <- c(0, evaluate_cdf(theta, set$knots, "theta"))
  before_end <- c(
    evaluate_cdf(theta, just_before(set$knots, theta), "theta"),
    1
  )
  all(at_start >= set$lower & before_end <= set$upper)
}

#' Points at which `cdf` shows its limits from the left at `x`
#'
#' R's discrete distribution functions jump 1e-7 before each whole number.
#' @noRd
just_before <- function(x, cdf) {
  before <- x - pmax(abs(x) * .Machine$double.eps, .Machine$double.xmin)
  whole <- which(x == round(x) & diff(c(-Inf, x)) > 1e-6)
  if (length(whole) > 0) {
    flat <- whole[cdf(x[whole] - 9e-8) == cdf(x[whole])]
    before[flat] <- pmin(before[flat], x[flat] - 2e-7)
  }
  before
}

#' @param cdf What the user gave as a distribution function.
#' @param at Increasing numeric vector.
#' @noRd
evaluate_cdf <- function(cdf, at, arg) {
  if (!is.function(cdf)) {
    abort_argument(cdf, arg, "a distribution function, such as `pnorm`")
  }
  p <- cdf(at)
  valid <- is.numeric(p) &&
    length(p) == length(at) &&
    !anyNA(p) &&
    all(diff(c(0, p, 1)) >= -1e-12)
  if (!valid) {
    abort(
      "input",
      "`",
      arg,
      "` must give one probability for each point, and never decrease.",
      hint = "Give a vectorised distribution function, such as `pnorm`, not a density."
    )
  }
  pmin(pmax(p, 0), 1)
}

#' @export
format.credconf_band <- function(x, ...) {
  mean_width <- function(lower, upper) format_number(mean(upper - lower))
  format_fields(
    paste(x$claim$kind, "band"),
    c(
      Model = x$claim$model,
      Width = paste0(
        mean_width(x$lower, x$upper),
        " on average, over ",
        count_of(length(x$lower), "step"),
        if (!is.null(x$credible_lower)) {
          paste0(
            " (credible width ",
            mean_width(x$credible_lower, x$credible_upper),
            ")"
          )
        }
      ),
      claim_fields(x$claim)
    )
  )
}
