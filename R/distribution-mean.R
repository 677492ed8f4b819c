# The mean of a distribution.

#' @export
refusal.credconf_mean <- function(fit, method) {
  if (method != "anytime") NextMethod()
}

expected_mean <- function(fit) UseMethod("expected_mean")

#' @export
expected_mean.credconf_distribution <- function(fit) {
  cells <- mean_law(fit, pooled = TRUE)
  sum(cells$probability * cells$terms)
}

draw_means <- function(fit, n_draws, seed, pooled) UseMethod("draw_means")

#' @export
draw_means.credconf_distribution <- function(fit, n_draws, seed, pooled) {
  cells <- mean_law(fit, pooled)
  draw_simplex_law(cells$law, n_draws, seed, "mean", cells$terms)
}

#' @export
parameter_table.credconf_mean <- function(fit, rows) {
  data.frame(
    observed = mean(fit$fit$sorted),
    estimate = expected_mean(fit$fit)
  )[rows, ]
}

#' @export
draw_posterior.credconf_mean <- function(fit, n_draws, seed, log) {
  refuse_log(log)
  draw_means(fit$fit, n_draws, seed, pooled = FALSE)
}

#' @export
credible_limits.credconf_mean <- function(fit, rows, alpha) {
  n_draws <- min(
    summary_draws(alpha / 2, min(nobs(fit$fit), 4000)),
    fit$fit$most_summary_draws
  )
  simulated_limits(
    draw_means(fit$fit, n_draws, fit$fit$seed, pooled = TRUE)[,
      rows,
      drop = FALSE
    ],
    alpha
  )
}

#' @export
core_limits.credconf_mean <- function(fit, rows, alpha, method, simultaneous) {
  support <- fit$range
  if (!all(is.finite(support))) {
    abort(
      "unproved",
      "The mean of an unbounded distribution has no confidence interval: ",
      "one rare, huge value can move it anywhere.",
      hint = c(
        "Give known bounds in `fit_distribution(support = )`.",
        "Or use `credible_interval()`, or the median: `of = \"quantile\", at = 0.5`."
      )
    )
  }
  y <- (fit$fit$sorted - support[1]) / diff(support)
  limits <- support[1] +
    diff(support) * betting_limits(y, alpha, method == "anytime")
  list(
    limits = rbind(pmin(limits, support[2]))[rows, , drop = FALSE],
    assumes = paste0(sample_assumptions, ", within ", format_range(support))
  )
}

#' The means of `y`, which lies in [0, 1], that a mixture of bets does not
#' reject
#'
#' Each bet's wealth is log-convex in the mean and at most 1 at the sample mean,
#' so the mixture crosses 1 / alpha at most once on either side.
#' @noRd
betting_limits <- function(y, alpha, anytime) {
  j <- if (anytime) {
    0:20
  } else {
    0:max(0, ceiling(log2(0.9 / sqrt(2 * log(2 / alpha) / length(y)))))
  }
  stake <- 0.9 * 2^-j
  log_weight <- rep(
    -log(2 * if (anytime) (j + 1) * (j + 2) else 0 * j + length(j)),
    2
  )
  context <- core_context("Enlarging")
  excess <- function(logit) {
    mean <- stats::plogis(logit)
    bet <- c(stake / mean, -stake / stats::plogis(-logit))
    log_sum_exp(
      log_weight + .Call(C_log_lines, y, 1 - bet * mean, bet, context)
    ) +
      log(alpha)
  }
  # Closer to 0 or 1 than this, rounding would swamp the bets.
  edge <- 27
  middle <- min(max(stats::qlogis(mean(y)), -edge), edge)
  limit <- function(side) {
    if (middle == side * edge || excess(side * edge) <= 0) {
      return(as.double(side > 0))
    }
    # asinh() tames the huge values far from the root.
    root <- stats::uniroot(
      function(at) asinh(excess(at)),
      sort(c(middle, side * edge)),
      tol = 1e-9
    )$root
    stats::plogis(root + side * 1e-8)
  }
  c(limit(-1), limit(1))
}
