# Integrals and rare probabilities, by importance sampling and by splitting.
#
# An estimate is a list of its logarithm, `log`, and that logarithm's `se`.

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

#' Log weights, shrunk until their effective size is at least a `share` of all
#' @noRd
flattened <- function(log_weight, share) {
  log_weight <- log_weight - max(log_weight)
  while (effective_size(log_weight) < share * length(log_weight)) {
    log_weight <- 0.7 * log_weight
  }
  log_weight
}

#' Move a proposal towards a function, until a pilot's standard error is `good`
#'
#' The weights are flattened until a tenth of the points count.
#' @param log_f Function from a matrix of points to a numeric vector.
#' @noRd
tune_proposal <- function(log_f, proposal, good) {
  for (round in 1:12) {
    points <- draw_proposal(proposal, pilot_size(proposal))
    log_weight <- log_f(points) - log_proposal(proposal, points)
    positive <- log_weight > -Inf
    if (!any(positive) || log_mean(log_weight)$se < good) {
      break
    }
    log_weight <- flattened(log_weight[positive], 0.1)
    proposal <- refit_proposal(
      proposal,
      points[, positive, drop = FALSE],
      exp(log_weight - log_sum_exp(log_weight))
    )
  }
  proposal
}

pilot_size <- function(proposal) 1000 + 25 * length(proposal[[1]]$center)

#' Integrate a function of several real numbers, with fresh draws after the
#' tuning
#' @inheritParams tune_proposal
#' @param target Number: the standard error at which to stop.
#' @param most Number: the draws after which to stop anyway.
#' @noRd
importance_integral <- function(log_f, proposal, target, most = 2e5) {
  proposal <- tune_proposal(log_f, proposal, 1.5 * target)
  log_weight <- numeric()
  repeat {
    points <- draw_proposal(
      proposal,
      max(pilot_size(proposal), min(length(log_weight), 2e4))
    )
    log_weight <- c(log_weight, log_f(points) - log_proposal(proposal, points))
    estimate <- log_mean(log_weight)
    if (estimate$se <= target || length(log_weight) >= most) {
      return(estimate)
    }
  }
}

#' Estimate the probability that a score reaches `goal`, by multilevel splitting
#'
#' Each level keeps the best quarter of the particles, copies them, and moves
#' the copies. The standard error comes from how few first ancestors are left.
#' This copes with any shape of set, but its time grows as the square of the log
#' probability.
#' @param particles List of a `state` matrix with a column for each independent
#'   draw, their `score`, and the share of their moves `accepted`.
#' @param move Function of the particles, a level that their scores must stay
#'   above, and the share of their state to keep.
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
      "One side of the hypothesis is too rare, or too oddly shaped, ",
      "for its probability to be estimated.",
      hint = "A prior with less mass in its extremes can help."
    )
  }
}
