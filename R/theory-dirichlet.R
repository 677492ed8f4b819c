# The mass that a Dirichlet law gives to a neighbourhood, however small it is.
#
# A Dirichlet vector is a vector of independent gamma variates over its sum, and
# a divergence is a sum over cells. So tilting each variate by its own term aims
# at the neighbourhood as closely as independent draws can.

dirichlet_neighbourhoods <- function(truth, prior, measures) {
  if (!is.matrix(truth)) {
    abort("input", "Dirichlet shapes need a discrete `truth`.")
  }
  if (ncol(truth) > 1000) {
    abort(
      "limit",
      "A Dirichlet prior's mass is found for at most 1,000 cells, not ",
      format_count(ncol(truth)),
      "."
    )
  }
  shape <- multinomial_prior(prior, numeric(ncol(truth)), colnames(truth))
  check_elements(shape, shape < 1e-6, "prior", "shapes of at least 1e-6")
  structure(
    list(
      label = format_shapes(shape),
      truth = t(log(truth)),
      shape = shape,
      measures = measures
    ),
    class = "dirichlet_neighbourhoods"
  )
}

#' @export
local_priors.dirichlet_neighbourhoods <- function(family, radius) {
  lapply(radius, dirichlet_mass, family)
}

#' @param rough Flag: whether a standard error of 0.1 will do.
#' @noRd
dirichlet_mass <- function(radius, family, rough = FALSE) {
  n <- ceiling(min(if (rough) 300 else 4000, 1e6 / length(family$shape)))
  target <- if (rough) 0.1 else 0.02
  restricted <- function(drawn) {
    distances <- lapply(
      family$measures,
      cell_divergences,
      family$truth,
      drawn$points
    )
    drawn$log_weight[do.call(pmax, distances) > radius] <- -Inf
    drawn
  }
  from_prior <- function() {
    draws <- draw_simplex_law(
      dirichlet_law(family$shape),
      n,
      draw_seed(),
      "log_cells"
    )
    restricted(list(points = t(draws), log_weight = numeric(n)))
  }
  if (mean(from_prior()$log_weight == 0) > 0.05) {
    return(sample_neighbourhood(from_prior, radius, target))
  }
  bins <- tilted_bins(family, radius)
  sample_neighbourhood(
    function() restricted(draw_tilted(bins, family$shape, n)),
    radius,
    target
  )
}

#' For each cell, a law for the log of its variate that is flat within bins
#' @return List of numeric matrices with a row for each cell: the bins' `start`,
#'   `width` and `log_mass`. And the `spread` of the variates' sum.
#' @noRd
tilted_bins <- function(family, radius) {
  offsets <- exp(seq(-17, log(50 + 50 / min(family$shape)), by = 0.08))
  edges <- cbind(
    outer(pmax(c(family$truth), -50), c(-offsets, offsets), `+`),
    outer(0 * family$shape, seq(-45, 4, by = 0.125), `+`)
  )
  # A strong prior pulls the peak from the truth, so each pass adds bins there.
  for (pass in 1:4) {
    bins <- tilt_on(t(apply(pmin(edges, 4), 1, sort)), family, radius)
    peak <- cbind(seq_along(family$shape), max.col(bins$log_mass, "first"))
    if (max(bins$log_mass) < log(0.1)) {
      break
    }
    edges <- cbind(
      edges,
      bins$start[peak] + outer(bins$width[peak], -24:32 / 8)
    )
  }
  bins
}

#' @param edges Numeric matrix with an increasing row for each cell.
#' @noRd
tilt_on <- function(edges, family, radius) {
  measure <- family$measures[[length(family$measures)]]
  truth <- c(family$truth)
  start <- edges[, -ncol(edges), drop = FALSE]
  width <- edges[, -1, drop = FALSE] - start
  middle <- start + width / 2
  # Taking off the tangent at the truth changes no sum, and parts the two tilts.
  side <- if (isTRUE(measure$order < 1)) -1 else 1
  at_truth <- cell_terms(measure, 0, 0)
  slope <- diff(cell_terms(measure, c(0, 0), log1p(c(-1e-6, 1e-6)))) / 2e-6
  excess <- exp(middle) - exp(truth)
  terms <- cell_terms(measure, rep(truth, ncol(middle)), c(middle)) -
    at_truth * exp(truth) -
    slope * excess
  target <- side * (measure$sum(radius) - at_truth)
  tilt <- solve_tilt(
    family$shape * middle + log(width),
    pmin(side * terms / target, 1e12),
    excess,
    sum(family$shape)
  )
  c(list(start = start, width = width), tilt)
}

#' Tilt the rows of `log_base` until `cost` has the total mean 1, and `excess` 0
#'
#' Newton's method, on the convex log of the normalising constant.
#' @param rate Number: the tilt by `excess` to start from.
#' @noRd
solve_tilt <- function(log_base, cost, excess, rate) {
  at <- function(tilt) {
    log_mass <- log_base - tilt[1] * cost - tilt[2] * excess
    log_total <- row_log_sums(log_mass)
    list(
      tilt = tilt,
      log_mass = log_mass - log_total,
      value = sum(log_total) + tilt[1]
    )
  }
  now <- at(c(nrow(cost) / 2, rate))
  for (iteration in 1:100) {
    mass <- exp(now$log_mass)
    means <- cbind(rowSums(mass * cost), rowSums(mass * excess))
    covariance <- crossprod(
      c(sqrt(mass)) * cbind(c(cost - means[, 1]), c(excess - means[, 2]))
    )
    gap <- colSums(means) - c(1, 0)
    step <- solve(
      covariance + diag(1e-9 * diag(covariance) + 1e-300),
      gap,
      tol = 0
    )
    if (sum(step * gap) < 1e-3) {
      break
    }
    step <- step * min(1, if (step[1] < 0) -0.9 * now$tilt[1] / step[1])
    while ((trial <- at(now$tilt + step))$value > now$value) {
      step <- step / 2
    }
    now <- trial
  }
  list(log_mass = now$log_mass, spread = sqrt(covariance[2, 2]))
}

#' Draws of log probabilities, a column each, weighted for the Dirichlet law
#'
#' The variates' sum is spare, so the target gives its log a normal law.
#' @noRd
draw_tilted <- function(bins, shape, n) {
  k <- length(shape)
  chosen <- vapply(
    seq_len(k),
    function(cell) {
      sample.int(ncol(bins$start), n, TRUE, exp(bins$log_mass[cell, ]))
    },
    integer(n)
  )
  index <- cbind(rep(seq_len(k), each = n), c(chosen))
  logs <- matrix(bins$start[index] + bins$width[index] * stats::runif(n * k), n)
  log_sum <- row_log_sums(logs)
  log_proposal <- .rowSums(bins$log_mass[index] - log(bins$width[index]), n, k)
  log_target <- drop((logs - log_sum) %*% shape) -
    log_beta(shape) +
    stats::dnorm(log_sum, 0, 0.9 * min(bins$spread, 0.6), log = TRUE)
  list(points = t(logs - log_sum), log_weight = log_target - log_proposal)
}
