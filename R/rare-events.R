# Integrals and rare probabilities, by importance sampling and by splitting.
#
# An estimate is a list of its logarithm, `log`, and that logarithm's `se`.

#' A multivariate t law. Points are the columns of a matrix.
#' @param covariance Numeric matrix: its scale.
#' @noRd
t_proposal <- function(center, covariance, df) {
  list(center = center, root = chol(covariance), df = df)
}

draw_proposal <- function(proposal, n) {
  d <- length(proposal$center)
  noise <- matrix(stats::rnorm(d * n), d) *
    rep(sqrt(proposal$df / stats::rchisq(n, proposal$df)), each = d)
  proposal$center + crossprod(proposal$root, noise)
}

log_proposal <- function(proposal, points) {
  d <- length(proposal$center)
  df <- proposal$df
  distance <- colSums(
    backsolve(proposal$root, points - proposal$center, transpose = TRUE)^2
  )
  lgamma((df + d) / 2) -
    lgamma(df / 2) -
    d / 2 * log(df * pi) -
    sum(log(diag(proposal$root))) -
    (df + d) / 2 * log1p(distance / df)
}

effective_size <- function(log_weight) {
  weight <- exp(log_weight - max(log_weight))
  sum(weight)^2 / sum(weight^2)
}

#' The estimate of a mean from the logarithms of its independent terms
#' @noRd
log_mean <- function(log_weight) {
  n <- length(log_weight)
  value <- log_sum_exp(log_weight) - log(n)
  list(
    log = value,
    se = if (value > -Inf) {
      sqrt(max(0, 1 / effective_size(log_weight) - 1 / n))
    } else {
      Inf
    }
  )
}

#' The estimate of a sum, from a list of independent estimates
#' @noRd
add_estimates <- function(estimates) {
  logs <- vapply(estimates, `[[`, 0, "log")
  total <- log_sum_exp(c(-Inf, logs))
  list(
    log = total,
    se = sqrt(sum(
      (exp(logs - total) * vapply(estimates, `[[`, 0, "se"))^2,
      na.rm = TRUE
    ))
  )
}

#' Move a proposal towards weighted points
#'
#' The weights are flattened until a tenth of the points count, and few points move
#' a large covariance only a little.
#' @noRd
refit_proposal <- function(proposal, points, log_weight) {
  wanted <- sum(log_weight > -Inf) / 10
  power <- 1
  while (effective_size(power * log_weight) < wanted) {
    power <- 0.8 * power
  }
  weight <- exp(power * log_weight - log_sum_exp(power * log_weight))
  center <- drop(points %*% weight)
  spread <- tcrossprod(
    (points - center) * rep(sqrt(weight), each = nrow(points))
  )
  trust <- 1 / (1 + sum(weight^2) * nrow(points)^2 / 4)
  t_proposal(
    center,
    trust * spread + (1 - trust) * crossprod(proposal$root),
    proposal$df
  )
}

#' Integrate a function of several real numbers
#'
#' Pilot rounds tune the proposal. The estimate uses only fresh draws after them, so
#' it is unbiased.
#' @param log_f Function from a matrix of points to a numeric vector.
#' @param target Number: the standard error at which to stop.
#' @param most Number: the draws after which to stop anyway.
#' @noRd
importance_integral <- function(log_f, proposal, target, most = 2e5) {
  n <- 1000 + 25 * length(proposal$center)
  weigh <- function(points) log_f(points) - log_proposal(proposal, points)
  for (round in 1:12) {
    points <- draw_proposal(proposal, n)
    log_weight <- weigh(points)
    if (all(log_weight == -Inf) || log_mean(log_weight)$se < 1.5 * target) {
      break
    }
    proposal <- refit_proposal(proposal, points, log_weight)
  }
  log_weight <- numeric()
  repeat {
    log_weight <- c(
      log_weight,
      weigh(draw_proposal(proposal, max(n, min(length(log_weight), 2e4))))
    )
    estimate <- log_mean(log_weight)
    if (estimate$se <= target || length(log_weight) >= most) {
      return(estimate)
    }
  }
}

#' Estimate the probability that a score reaches `goal`, by multilevel splitting
#'
#' Each level keeps the best quarter of the particles, copies them, and moves the
#' copies. The standard error comes from how few first ancestors are left. This copes
#' with any shape of set, but its time grows as the square of the log probability.
#' @param particles List of a `state` matrix with a column for each independent
#'   draw, their `score`, and the share of their moves `accepted`.
#' @param move Function of the particles, a level that their scores must stay above,
#'   and the share of their state to keep.
#' @noRd
split_levels <- function(particles, move, goal) {
  n <- length(particles$score)
  ancestor <- seq_len(n)
  log_reached <- 0
  boldness <- 0.5
  for (stage in 1:60) {
    level <- min(goal, upper_draw(particles$score, 0.25))
    kept <- which(particles$score > level)
    log_reached <- log_reached + log(length(kept) / n)
    if (level == goal || length(kept) == 0) {
      break
    }
    copies <- rep_len(kept[sample.int(length(kept))], n)
    ancestor <- ancestor[copies]
    particles[c("state", "score")] <- list(
      particles$state[, copies],
      particles$score[copies]
    )
    particles <- move(particles, level, 1 - boldness)
    boldness <- min(0.9, boldness * exp(3 * (mean(particles$accepted) - 0.4)))
  }
  shares <- tabulate(ancestor[kept]) / length(kept)
  list(
    log = log_reached,
    se = if (level == goal && length(kept) > 0) {
      sqrt(max(0, sum(shares^2) - 1 / n))
    } else {
      Inf
    }
  )
}

#' The log odds of a set, from draws or, if either side is rare, by integration
#' @param inside Logical vector: which of some independent draws lie in the set.
#' @param integrate Function of a flag that estimates the probability of the set
#'   (for `TRUE`) or of the rest.
#' @noRd
log_odds <- function(inside, integrate) {
  side <- mean(inside) < 0.5
  estimate <- log_mean(log(inside == side))
  if (estimate$se > 0.05) {
    integrated <- integrate(side)
    if (integrated$log > -Inf || estimate$log == -Inf) {
      estimate <- integrated
    }
  }
  rest <- -expm1(min(estimate$log, -0.5))
  list(
    log = (estimate$log - log(rest)) * if (side) 1 else -1,
    se = estimate$se / rest
  )
}

#' @param log_value,se Numbers: a final estimate and its standard error.
#' @noRd
check_rare_estimate <- function(log_value, se) {
  if (!is.finite(log_value) || !is.finite(se)) {
    abort(
      "numerical",
      "One side of the hypothesis is too rare, or too oddly shaped, for its probability to be estimated.",
      hint = "A prior with less mass in its extremes can help."
    )
  }
}
