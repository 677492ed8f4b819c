# Credible and confidence balls for sparse means. `?fit_sparse_means` has the
# proof; src/core/sparse/risk.h has its constants.

#' @export
credible_region.credconf_sparse_means <- function(fit, claim, metric) {
  metric <- check_metric(metric, "euclidean")
  spread <- .Call(
    C_distance_spread,
    fit,
    core_context("Measuring the posterior")
  )
  variance <- spread$within + signal_sum_variance(fit, spread$gain)
  radius_sq <- spread$mean + sqrt(variance * claim$level / (1 - claim$level))
  new_ball(coef(fit), sqrt(radius_sq), metric, claim, scale = fit$se)
}

#' The posterior variance of the sum of `gain` over the signals
#'
#' Adding `step * gain` to the log factors tilts the posterior exponentially, so
#' the sum's mean moves at a rate equal to its variance.
#' @noRd
signal_sum_variance <- function(fit, gain) {
  size <- sqrt(drop(crossprod(gain)))
  if (size == 0 || size == Inf) {
    return(size)
  }
  step <- 1e-4 / max(-min(gain), gain, size / 100)
  log_factor <- slab_moments(fit)$log_factor
  tilted_mean <- function(by) {
    sum(gain * inclusion_given(fit, log_factor + by * gain))
  }
  max(0, (tilted_mean(step) - tilted_mean(-step)) / (2 * step))
}

#' @export
core_region.credconf_sparse_means <- function(
  fit,
  credible,
  ...,
  max_signals = NULL
) {
  check_dots_empty(...)
  alpha <- 1 - credible$claim$level
  alarm <- alpha / 1000 # for each check of an assumption
  z <- usable(abs(fit$x / fit$se), fit)
  check_noise(z, alarm)
  assumes <- "independent normal errors with exactly the given standard errors"
  if (is.null(max_signals)) {
    rules <- adaptive_rules(fit$n_used, alpha - alarm)
  } else {
    max_signals <- check_number(
      max_signals,
      "max_signals",
      0,
      Inf,
      whole = TRUE
    )
    check_sparsity(z, max_signals, alarm)
    rules <- sparse_rule(
      fit$n_used,
      min(max_signals, fit$n_used),
      alpha - 2 * alarm
    )
    assumes <- paste0(assumes, "; at most ", count_of(max_signals, "signal"))
  }
  sums <- .Call(C_risk_sums, fit, rules$odds, core_context("Enlarging"))
  radius_sq <- rules$k * sums[1, ] + rules$constant
  if (any(radius_sq < 0)) {
    abort_noise("the bound on the squared error is negative")
  }
  list(radius = min(sqrt(radius_sq) + sqrt(sums[2, ])), assumes = assumes)
}

#' Rules from dense to sparse, chosen without the data
#' @return List of numeric vectors: each rule's prior `odds` of a signal, and
#'   the `lambda`, `k` and `constant` of its bound.
#' @noRd
adaptive_rules <- function(n, alpha) {
  weight <- 4^-seq_len(max(1, ceiling(log2(n) / 2)))
  log_share <- log(length(weight) / alpha)
  lambda <- min(1 / 4, sqrt(log_share / n))
  cgf <- risk_cgf()
  best <- vapply(
    weight,
    function(w) {
      cost <- function(k) {
        cgf(w / (1 - w), lambda, k)[["supremum"]] / lambda + 3 * k * w
      }
      unlist(stats::optimize(cost, c(1, 2), tol = lambda / 50))
    },
    c(minimum = 0, objective = 0)
  )
  k <- best["minimum", ]
  list(
    odds = weight / (1 - weight),
    lambda = lambda,
    k = k,
    constant = n * (best["objective", ] - 3 * k * weight) + log_share / lambda
  )
}

#' The rule with the least constant bound for at most `q` signals among `n`
#' @noRd
sparse_rule <- function(n, q, alpha) {
  cgf <- risk_cgf()
  rule <- function(free) {
    odds <- 1e-12 * 9e12^stats::plogis(free[1])
    lambda <- 1e-5 + 0.39 * stats::plogis(free[2])
    total <- sum(c(n - q, q) * cgf(odds, lambda, 0))
    list(
      odds = odds,
      lambda = lambda,
      k = 0,
      constant = (total - log(alpha)) / lambda
    )
  }
  start <- stats::qlogis(c(log(1e12 * (q + 1) / n, 1e13), 0.3 / sqrt(q + 1)))
  rule(
    stats::optim(
      start,
      function(free) rule(free)$constant,
      control = list(reltol = 1e-5)
    )$par
  )
}

#' @return A function that gives a rule's constants `at_zero` and `supremum`.
#' @noRd
risk_cgf <- function() {
  context <- core_context("Enlarging")
  function(odds, lambda, k) .Call(C_risk_cgf, odds, lambda, k, context)
}

#' @param z Numeric vector: the absolute z-scores.
#' @param alarm Number: the most that a false alarm's probability may be.
#' @noRd
check_noise <- function(z, alarm) {
  small <- sum(z < 1)
  if (too_many_small(small, length(z), 1, alarm)) {
    abort_noise(paste0(
      format_number(100 * small / length(z)),
      "% of the z-scores lie within 1 of 0, against 68.3% for pure noise"
    ))
  }
}

abort_noise <- function(evidence) {
  abort(
    "assumption",
    "The data vary less than `se` implies: ",
    evidence,
    ".",
    hint = c(
      "The ball needs independent errors and the true standard errors, not upper bounds.",
      "Correct `se`, or use `confint(simultaneous = TRUE)`, which allows dependence."
    )
  )
}

#' Past each cut, the signals and a binomial count of noise are all there can be
#' @noRd
check_sparsity <- function(z, max_signals, alarm) {
  cuts <- 2:7
  beyond <- rev(cumsum(rev(tabulate(
    findInterval(z[z >= 2], cuts),
    length(cuts)
  ))))
  chance <- stats::pbinom(
    beyond - max_signals - 1,
    length(z),
    2 * stats::pnorm(-cuts),
    lower.tail = FALSE
  )
  worst <- which.min(chance)
  if (chance[worst] < alarm / length(cuts)) {
    abort(
      "assumption",
      "The data refute `max_signals = ",
      describe(max_signals),
      "`: they have ",
      count_of(beyond[worst], "z-score"),
      " beyond ",
      cuts[worst],
      ", too many for noise to explain.",
      hint = "Raise `max_signals`, or leave it out."
    )
  }
}
