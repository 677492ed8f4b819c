#' The ends of a density's support
#'
#' Estimates where a density begins and ends. The intervals shrink like
#' \eqn{1 / n}.
#'
#' @section Model and prior:
#' The observations are independent, with a density between the ends `left` and
#' `right`. Rescaled to \eqn{[0, 1]}, it is proportional to
#' \eqn{\exp(Z)}{exp(Z)}, where \eqn{|Z| \le M}{|Z| <= M} and \eqn{M} is
#' `bound`. The ends have a flat prior. \eqn{Z} is a Brownian motion from a
#' uniform start, reflected at \eqn{\pm M}{+-M} and linear between 33 knots.
#'
#' | `width` | `bound` | Model | Posterior |
#' |---|---|---|---|
#' | Given | 0 | Uniform location: Kleijn (2021), B.14 | Closed form |
#' | Given | Positive | Kleijn and Zhao (2019), 7.2 | Four Markov chains |
#' | `NULL` | Positive | Kleijn and Zhao (2019), 6.3 | Four Markov chains |
#' | `NULL` | 0 | Uniform, with two unknown ends | Independent draws |
#'
#' @section Confidence intervals and set:
#' With a known `width`, the intervals hold every position that the data leave
#' possible. So they cover always, whatever the density.
#'
#' Otherwise they assume that the truth obeys `bound`. The first fraction
#' \eqn{t} of the support then has a mass of at least
#' \eqn{t e^{-2M}}{t exp(-2 M)}, which limits the gap between each end and the
#' sample. At 95% and \eqn{M = 1}, fewer than 53 observations give unbounded
#' intervals, unless you know `max_width`. Both intervals cover at once, and
#' [confidence_set()] is the square about the posterior mean that holds them.
#'
#' @inheritParams fit_distribution
#' @param width A positive number: the known width of the support. Or `NULL`.
#' @param bound A number from 0 to 10. The default is 0 with a known `width`,
#'   and otherwise 1.
#' @param max_width A positive number that an unknown width cannot pass, or
#'   `Inf`.
#' @return A list of class `credconf_boundary` and `credconf_fit`. Its `plot()`
#'   measures each end from the sample's extreme.
#' @inherit fit_finite references
#' @examples
#' # The outputs of the RANDU generator fill an interval.
#' fit_boundary(randu$x, width = 1)
#' fit <- fit_boundary(randu$x)
#' confint(fit)
#' plot(fit)
#' @export
fit_boundary <- function(
  x,
  width = NULL,
  bound = if (is.null(width)) 1 else 0,
  max_width = Inf
) {
  bound <- check_number(bound, "bound", 0, 10)
  known <- !is.null(width)
  width <- if (known) {
    check_positive(width, "width")
  } else {
    check_number(max_width, "max_width", 1e-300, Inf)
  }
  check_length(x, "x")
  values <- as_numbers(x, "x")
  n_missing <- if (anyNA(values)) sum(is.na(values)) else 0
  extremes <- c(min(values, Inf, na.rm = TRUE), max(values, -Inf, na.rm = TRUE))
  if (!all(abs(extremes) < 1e299)) {
    as_sample(x, "x") # which names the fault
  }
  fit <- new_fit(
    "credconf_boundary",
    "support boundary",
    n = length(values) - n_missing,
    n_missing = n_missing,
    extremes = extremes,
    width = width,
    known = known,
    bound = bound,
    seed = summary_seed
  )
  check_boundary_posterior(fit)
  if (bound > 0) with_boundary_chains(fit, values) else fit
}

#' How much wider than the sample the support can be. Rounding may leave none.
#' @noRd
boundary_slack <- function(fit) max(0, fit$width - diff(fit$extremes))

check_boundary_posterior <- function(fit) {
  range <- diff(fit$extremes)
  if (range > fit$width + 4 * .Machine$double.eps * max(abs(fit$extremes))) {
    abort(
      "no_posterior",
      "The data span ",
      describe(range),
      ", more than the width ",
      describe(fit$width),
      ", so the posterior does not exist."
    )
  }
  if (!fit$known && (range == 0 || fit$n < 4)) {
    abort(
      "input",
      "Two unknown ends need at least 4 observations that are not all equal.",
      hint = "Give `width` if you know it."
    )
  }
}

with_boundary_chains <- function(fit, values) {
  unit <- if (fit$known) fit$width else diff(fit$extremes)
  x <- (sort_numbers(unname(values)) - fit$extremes[1]) / unit
  model <- list(
    x = x,
    running = c(0, cumsum(x)),
    bound = fit$bound,
    width = max(fit$width / unit, x[fit$n]),
    known = fit$known
  )
  run <- run_until_converged(16, function(thin) {
    list(
      watched = .Call(
        C_boundary_sample,
        model,
        c(1000, 250 * thin, thin),
        fit$seed,
        core_context("Sampling")
      )
    )
  })
  fit$gaps <- unit * run$watched
  fit$diagnostics <- run$diagnostics
  fit
}

#' Draws of the gaps below and above the sample, a row each
#' @noRd
draw_gaps <- function(fit, n_draws, seed) {
  if (!is.null(fit$gaps)) {
    return(pick_rows(fit$gaps, n_draws, seed))
  }
  with_seed(seed[1] %/% 2, {
    slack <- boundary_slack(fit)
    if (!fit$known) {
      # The share of the support that the gaps take is Beta(2, n - 2).
      most <- stats::pbeta(1 - diff(fit$extremes) / fit$width, 2, fit$n - 2)
      share <- stats::qbeta(stats::runif(n_draws) * most, 2, fit$n - 2)
      slack <- diff(fit$extremes) * share / (1 - share)
    }
    below <- slack * stats::runif(n_draws)
    cbind(below, slack - below, deparse.level = 0)
  })
}

#' @export
draw_posterior.credconf_boundary <- function(fit, n_draws, seed, log) {
  refuse_log(log)
  rep(fit$extremes, each = n_draws) +
    draw_gaps(fit, n_draws, seed) * rep(c(-1, 1), each = n_draws)
}

is_uniform_location <- function(fit) fit$known && fit$bound == 0

end_draws <- function(fit) draw_posterior(fit, 4000, fit$seed, FALSE)

#' The limits of both ends, from those of the gaps
#' @noRd
end_limits <- function(fit, least, most) {
  rbind(fit$extremes[1] - c(most, least), fit$extremes[2] + c(least, most))
}

#' @export
credible_limits.credconf_boundary <- function(fit, rows, alpha) {
  if (is_uniform_location(fit)) {
    return(end_limits(
      fit,
      boundary_slack(fit) * alpha / 2,
      boundary_slack(fit) * (1 - alpha / 2)
    )[rows, , drop = FALSE])
  }
  simulated_limits(end_draws(fit)[, rows, drop = FALSE], alpha)
}

#' @export
core_limits.credconf_boundary <- function(
  fit,
  rows,
  alpha,
  method,
  simultaneous
) {
  most <- boundary_slack(fit)
  assumes <- "the given width"
  if (!fit$known) {
    share <- -expm1(log(alpha * (1 + simultaneous) / 2) / fit$n) *
      exp(2 * fit$bound)
    most <- min(
      most,
      share * fit$width,
      if (share < 0.5) share * diff(fit$extremes) / (1 - 2 * share)
    )
    assumes <- paste0(
      "independent observations whose density varies by a factor of at most exp(2 M), with M = ",
      format(fit$bound),
      if (fit$width < Inf) "; the given largest width"
    )
  }
  limits <- end_limits(
    fit,
    0,
    most +
      4 * .Machine$double.eps * max(abs(fit$extremes), if (fit$known) fit$width)
  )
  list(limits = limits[rows, , drop = FALSE], assumes = assumes)
}

#' @export
credible_region.credconf_boundary <- function(fit, claim, metric) {
  metric <- check_metric(metric, "maximum")
  if (is_uniform_location(fit)) {
    return(new_ball(
      coef(fit),
      claim$level * boundary_slack(fit) / 2,
      metric,
      claim
    ))
  }
  claim$draws <- 4000
  new_ball(
    coef(fit),
    upper_draw(
      metrics$maximum$distance(t(end_draws(fit)), coef(fit)),
      1 - claim$level
    ),
    metric,
    claim
  )
}

#' @export
core_region.credconf_boundary <- function(fit, credible, ...) {
  check_dots_empty(...)
  box <- core_limits(fit, 1:2, 1 - credible$claim$level, "exact", FALSE)
  list(radius = max(abs(box$limits - credible$center)), assumes = box$assumes)
}

#' @export
nobs.credconf_boundary <- function(object, ...) object$n

#' @export
parameter_names.credconf_boundary <- function(fit) c("left", "right")

#' @export
parameter_table.credconf_boundary <- function(fit, rows) {
  if (is_uniform_location(fit)) {
    mean <- rep(boundary_slack(fit) / 2, 2)
    sd <- mean / sqrt(3)
  } else {
    gaps <- draw_gaps(fit, 4000, fit$seed)
    mean <- colMeans(gaps)
    sd <- apply(gaps, 2, stats::sd)
  }
  data.frame(
    observed = fit$extremes,
    estimate = fit$extremes + c(-1, 1) * mean,
    std.error = sd
  )[rows, ]
}

#' @export
ranking.credconf_boundary <- function(fit) {
  list(score = 1:2, name = "position", size = "position")
}

#' @export
fit_fields.credconf_boundary <- function(fit, detail) {
  c(
    Data = paste0(
      count_of(fit$n, "observation"),
      format_left_out(c(missing = fit$n_missing))
    ),
    Width = if (fit$known) {
      format(fit$width)
    } else {
      paste0(
        "unknown",
        if (fit$width < Inf) paste(", at most", format(fit$width))
      )
    },
    Density = if (fit$bound == 0) {
      "uniform"
    } else {
      paste("unknown, with the bound M =", format(fit$bound))
    },
    Sampler = if (!is.null(fit$diagnostics)) format_diagnostics(fit$diagnostics)
  )
}

#' @export
fit_figures.credconf_boundary <- function(fit) {
  c(list(n_missing = fit$n_missing, bound = fit$bound), fit$diagnostics)
}

#' @export
plot.credconf_boundary <- function(x, level = 0.95, ...) {
  intervals <- confint(x, level = level)
  chart <- new_chart(
    chart_layout(1:2, "", c("left", "right")),
    interval_columns(intervals) - x$extremes,
    attr(intervals, "claim"),
    list(`Posterior mean` = coef(x) - x$extremes)
  )
  chart$ylab <- "End, less the sample's extreme"
  draw_chart(chart, ...)
  invisible(x)
}
