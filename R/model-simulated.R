# Enlargements of a user's model that are found by simulating from it.

simulate_data <- function(fit, theta) {
  fit$definition$simulate(
    stats::setNames(theta, fit$definition$names),
    fit$data
  )
}

#' Enough replicates for `in_tail` of them to fall beyond the level
#' @noRd
replicates_for <- function(alpha, in_tail) {
  if (alpha < 0.001) {
    abort(
      "limit",
      "A simulated method takes a level of at most 0.999 for each interval."
    )
  }
  max(ceiling(in_tail / alpha - 1e-9), 20 * in_tail) - 1
}

#' The minimal enlargement, for one parameter
#' @param quantity From `model_quantity()`.
#' @noRd
minimal_limits <- function(quantity, alpha) {
  fit <- quantity$fit
  model <- fit$definition
  if (length(model$names) > 1 || !is.null(quantity$of)) {
    abort(
      "unsupported",
      "`method = \"minimal\"` is for the parameter of a model that has only one."
    )
  }
  n_simulated <- replicates_for(alpha, 20)
  observed <- quadrature_interval(model, fit$data, alpha)
  if (anyNA(observed)) {
    abort(
      "numerical",
      "The quadrature found no point at which the data are possible."
    )
  }
  report <- progress_reporter("Simulating", environment())
  seed <- sample.int(.Machine$integer.max, 1)
  distance <- function(point, limits) {
    if (anyNA(limits)) Inf else max(limits[1] - point, point - limits[2], 0)
  }
  # A point is kept where this is not negative. Every point uses the same random
  # numbers.
  spare <- function(point) {
    theta <- drop(to_bounded(model, cbind(point)))
    simulated <- with_seed(
      seed,
      replicate(n_simulated, {
        report(NA)
        distance(
          point,
          quadrature_interval(model, simulate_data(fit, theta), alpha)
        )
      })
    )
    min(upper_draw(simulated, alpha), 1e300) - distance(point, observed)
  }
  width <- diff(observed)
  ends <- c(
    last_kept(spare, observed[1], -width),
    last_kept(spare, observed[2], width)
  )
  to_bounded(model, rbind(ends))
}

#' Step out from `start` until `spare` is negative, then close in from outside
#' @noRd
last_kept <- function(spare, start, width) {
  kept <- 0
  for (dropped in 0.1 * 2^(0:12)) {
    if (spare(start + dropped * width) < 0) {
      while (dropped - kept > 0.01 * max(1, kept)) {
        middle <- (kept + dropped) / 2
        if (spare(start + middle * width) < 0) {
          dropped <- middle
        } else {
          kept <- middle
        }
      }
      return(start + dropped * width)
    }
    kept <- dropped
  }
  width * Inf
}

#' The equal-tailed interval of the free parameter, on grids that zoom in
#'
#' It depends on the model and the data alone, which is all that the proof
#' needs.
#' @noRd
quadrature_interval <- function(model, data, alpha) {
  likelihood <- likelihood_of(model, data)
  log_density <- function(grid) {
    theta <- to_bounded(model, grid)
    log_prior <- free_log_prior(model, grid, theta)
    log_prior + values_where(log_prior > -Inf, theta, likelihood)
  }
  opening <- function(n) {
    model$wide$center + drop(model$wide$root) * sinh(seq(-4, 4, length.out = n))
  }
  grid <- opening(33)
  values <- log_density(rbind(grid))
  if (all(values == -Inf)) {
    grid <- opening(2049)
    values <- log_density(rbind(grid))
  }
  for (zoom in 1:12) {
    high <- which(values > max(values) - 12)
    if (length(high) == 0) {
      return(c(NA, NA))
    }
    if (length(high) >= 16) {
      break
    }
    ends <- grid[c(
      max(high[1] - 1, 1),
      min(high[length(high)] + 1, length(grid))
    )]
    grid <- sort(c(
      grid[which.max(values)],
      seq(ends[1], ends[2], length.out = 32)
    ))
    values <- log_density(rbind(grid))
  }
  fine <- stats::approx(
    grid,
    pmax(values - max(values), -100),
    n = 400,
    ties = "ordered"
  )
  grid <- fine$x
  density <- exp(fine$y)
  below <- cumsum(c(0, diff(grid) * (density[-1] + density[-length(grid)])))
  stats::approx(
    below,
    grid,
    c(alpha / 2, 1 - alpha / 2) * below[length(grid)],
    ties = "ordered"
  )$y
}

calibration_assumptions <- function(fit) {
  paste0(
    "the model is right, and the truth is like the draws",
    if (is.null(fit$refit) && is.na(fit$diagnostics$n_steps)) {
      "; the given draws are exact"
    }
  )
}

#' How far each of some posterior draws lies outside the credible set of data
#' that were simulated under it
#' @param measure Function of the refitted draws and of the truth, a one-row
#'   matrix.
#' @return Numeric matrix with a column for each replicate.
#' @noRd
calibration <- function(fit, alpha, measure) {
  model <- fit$definition
  truths <- fit$draws[
    sample.int(nrow(fit$draws), replicates_for(alpha, 10), replace = TRUE),
    ,
    drop = FALSE
  ]
  all_replicates(
    nrow(truths),
    "Calibrating",
    function(i, fit) {
      data <- simulate_data(fit, truths[i, ])
      draws <- if (is.null(fit$refit)) {
        target <- new_target(model, likelihood_of(model, data))
        t(to_bounded(model, smc_from_prior(model, target, 500, 1)$points))
      } else {
        fit$refit(data)
      }
      measure(as_model_draws(draws, model, "draws"), truths[i, , drop = FALSE])
    },
    fit = fit
  )
}

calibrated_limits <- function(quantity, rows, alpha) {
  of <- quantity$of
  outside <- calibration(quantity$fit, alpha, function(draws, truth) {
    limits <- simulated_limits(function_values(of, draws), alpha)
    value <- drop(function_values(of, truth))
    pmax(limits[, 1] - value, value - limits[, 2], 0) /
      pmax(limits[, 2] - limits[, 1], 1e-300)
  })
  limits <- credible_limits(quantity, rows, alpha)
  added <- apply(outside, 1, upper_draw, alpha)[rows] *
    (limits[, 2] - limits[, 1])
  within_bounds(quantity, rows, limits[, 1] - added, limits[, 2] + added)
}

calibrated_ball <- function(fit, claim, metric) {
  credible <- credible_region(fit, claim, metric)
  ratios <- calibration(fit, 1 - claim$level, function(draws, truth) {
    ball <- ball_of_draws(draws, claim, metric)
    distance_from_center(drop(truth), ball) / ball$radius
  })
  set <- hull(
    credible,
    list(radius = upper_draw(ratios, 1 - claim$level) * credible$radius)
  )
  set$claim <- confidence_claim(
    claim,
    "calibrated",
    calibration_assumptions(fit)
  )
  set
}
