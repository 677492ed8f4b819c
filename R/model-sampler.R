# Sampling a user's model, and estimating its prior predictive density.
#
# A `target` comes from new_target(). A `sample` is a list of free `points` with
# their `log_prior` and `log_likelihood`.

sample_columns <- function(sample, columns) {
  list(
    points = sample$points[, columns, drop = FALSE],
    log_prior = sample$log_prior[columns],
    log_likelihood = sample$log_likelihood[columns]
  )
}

join_samples <- function(first, second) {
  list(
    points = cbind(first$points, second$points),
    log_prior = c(first$log_prior, second$log_prior),
    log_likelihood = c(first$log_likelihood, second$log_likelihood)
  )
}

evaluated <- function(target, points) c(list(points = points), target(points))

#' Up to `n` points at which the likelihood is positive
#' @param draw Function that gives a number of free points.
#' @return A sample, with the `log_share` of the tries that it kept.
#' @noRd
possible_points <- function(target, draw, n) {
  found <- NULL
  tried <- 0
  while (length(found$log_prior) < n && tried < 2e5) {
    batch <- evaluated(target, draw(min(max(n, 2 * tried), 5e4)))
    tried <- tried + ncol(batch$points)
    found <- join_samples(
      found,
      sample_columns(batch, batch$log_likelihood > -Inf)
    )
  }
  n_found <- length(found$log_prior)
  c(
    sample_columns(found, seq_len(min(n, n_found))),
    log_share = log(n_found / tried)
  )
}

abort_no_posterior <- function() {
  abort(
    "no_posterior",
    "The data are impossible under each of 200,000 draws from the prior. ",
    "The prior predictive density is 0 at ",
    "these data, as far as can be told, so the posterior does not exist.",
    hint = "Use a prior that gives mass to parameters under which the data can occur."
  )
}

#' @param start From `possible_points()`, with at least one point.
#' @param moves Number: see src/core/model/smc.h.
#' @return A sample, with that file's report.
#' @noRd
run_smc <- function(target, start, n, moves) {
  found <- length(start$log_prior)
  run <- .Call(
    C_smc,
    sample_columns(start, rep_len(seq_len(found), n)),
    found < n,
    target,
    moves,
    draw_seed()
  )
  run$log_evidence <- run$log_evidence + start$log_share
  run
}

smc_from_prior <- function(model, target, n, moves) {
  start <- possible_points(target, function(n) prior_points(model, n), n)
  if (length(start$log_prior) == 0) {
    abort_no_posterior()
  }
  if (length(start$log_prior) <= length(model$names)) {
    abort_sampler("the prior almost never makes the data possible")
  }
  run <- run_smc(target, start, n, moves)
  if (!run$finished) {
    abort_sampler("it did not reach the posterior in 500 steps")
  }
  run
}

abort_sampler <- function(reason) {
  abort(
    "numerical",
    "The sampler failed: ",
    reason,
    ".",
    hint = "Reparametrise the model, or pass `draws` from another sampler."
  )
}

#' A mixture fitted to `points`, with guards against tails that they lack
#' @noRd
guarded_proposal <- function(model, points) {
  fitted <- fit_proposal(points)
  wider <- robust_component(points, df = 3, weight = 0.06)
  wider$root <- 2 * wider$root
  c(fitted, list(wider, model$wide))
}

#' Estimate the integral of a target, by fresh draws from a proposal tuned on
#' `points`
#'
#' The number of draws is fixed before they are made, so the estimate is
#' unbiased.
#' @return An estimate, with the weighted `sample` and the `proposal`.
#' @noRd
target_integral <- function(model, target, points, n) {
  log_f <- function(points) do.call(`+`, unname(target(points)))
  proposal <- tune_proposal(log_f, guarded_proposal(model, points), 0.05)
  sample <- evaluated(target, draw_proposal(proposal, n))
  sample$log_weight <- sample$log_prior +
    sample$log_likelihood -
    log_proposal(proposal, sample$points)
  c(log_mean(sample$log_weight), list(sample = sample, proposal = proposal))
}

#' Sample the posterior
#'
#' A small run finds it. If a mixture then fits it well, the importance draws
#' are resampled. If not, two large runs must agree.
#' @return List of the `sample`, the `integral` and the `diagnostics`.
#' @noRd
sample_model <- function(model, target) {
  d <- length(model$names)
  scout <- smc_from_prior(model, target, 500 + 20 * d, 1)
  integral <- target_integral(model, target, scout$points, 16000)
  ess <- if (integral$log > -Inf) {
    effective_size(integral$sample$log_weight)
  } else {
    0
  }
  if (ess >= 4000 && abs(integral$log - scout$log_evidence) < 1.5) {
    chosen <- resample(integral$sample$log_weight, 8000)
    diagnostics <- list(
      sampler = "finished by importance resampling",
      n_steps = scout$n_steps,
      ess = min(ess, 8000^2 / sum(tabulate(chosen)^2))
    )
    return(list(
      sample = sample_columns(integral$sample, chosen),
      integral = integral,
      diagnostics = diagnostics
    ))
  }
  runs <- replicate(
    2,
    smc_from_prior(model, target, 2000 + 20 * d, 4),
    simplify = FALSE
  )
  sample <- join_samples(runs[[1]], runs[[2]])
  list(
    sample = sample_columns(sample, sample.int(ncol(sample$points))),
    integral = target_integral(model, target, sample$points, 16000),
    diagnostics = compare_runs(runs)
  )
}

#' Systematic resampling, in random order
#' @noRd
resample <- function(log_weight, n) {
  cumulative <- cumsum(exp(log_weight - max(log_weight)))
  levels <- (sample.int(n) - stats::runif(1)) /
    n *
    cumulative[length(cumulative)]
  findInterval(levels, cumulative, left.open = TRUE) + 1L
}

#' Stop unless two independent runs agree
#' @noRd
compare_runs <- function(runs) {
  gap <- max(vapply(
    seq_len(nrow(runs[[1]]$points)),
    function(j) {
      first <- sort(runs[[1]]$points[j, ])
      max(abs(
        findInterval(first, first) -
          findInterval(first, sort(runs[[2]]$points[j, ]))
      )) /
        length(first)
    },
    0
  ))
  evidence_gap <- abs(runs[[1]]$log_evidence - runs[[2]]$log_evidence)
  if (runs[[1]]$n_stuck + runs[[2]]$n_stuck > 0) {
    abort_sampler("its particles stopped moving")
  }
  if (gap > 0.15 || evidence_gap > 1) {
    abort_sampler(paste0(
      "two runs differ by ",
      format_number(gap),
      " in a distribution function and by ",
      format_number(evidence_gap),
      " in log evidence"
    ))
  }
  list(
    sampler = paste0(
      "two runs whose distribution functions agree within ",
      sprintf("%.3f", gap)
    ),
    n_steps = runs[[1]]$n_steps,
    ess = NA_real_
  )
}
