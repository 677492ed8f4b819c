# What a mixture supplies to the verbs of a distribution, from its stored draws.
#
# `parts` holds the `weight`, `mean` and `sd` of components on the standardised
# scale, and the `draw`, from 1, that each belongs to.

#' @param what String: "density" or "cdf".
#' @param z Numeric vector of points, or a matrix with a row of them for each draw.
#' @return Numeric matrix with a row for each draw and a column for each point.
#' @noRd
mix <- function(parts, what, z) {
  sizes <- as.double(tabulate(parts$draw))
  check_cells(length(sizes), NCOL(rbind(z)), "draws")
  .Call(
    C_mixture_values,
    parts,
    sizes,
    z,
    what == "cdf",
    core_context("Mixing")
  )
}

by_draw <- function(parts, values) {
  c(rowsum(parts$weight * values, parts$draw, reorder = FALSE))
}

components_of <- function(fit, draws) {
  sizes <- tabulate(fit$components$draw)
  parts <- lapply(
    fit$components,
    `[`,
    sequence(sizes[draws], cumsum(c(1L, sizes))[draws])
  )
  parts$draw <- rep(seq_along(draws), sizes[draws])
  parts
}

#' Draws from all chains, evenly spread
#' @noRd
summary_components <- function(fit, n = 1000) {
  total <- length(fit$n_clusters)
  n <- min(n, total) %/% n_chains
  components_of(
    fit,
    c(outer(
      seq_len(n_chains),
      n_chains * floor((seq_len(n) - 1) * total / n_chains / n),
      `+`
    ))
  )
}

#' The posterior mean, as one large mixture
#' @noRd
mean_components <- function(fit) {
  parts <- summary_components(fit)
  parts$weight <- parts$weight / sum(parts$weight)
  parts$draw[] <- 1L
  parts
}

picked_components <- function(fit, n_draws, seed) {
  components_of(
    fit,
    c(pick_rows(cbind(seq_along(fit$n_clusters)), n_draws, seed))
  )
}

standardised <- function(fit, x) (x - fit$location) / fit$unit

density_draws <- function(fit, parts, at) {
  mix(parts, "density", standardised(fit, at)) / fit$unit
}

#' @export
mean_cdf.credconf_mixture <- function(fit, at) {
  pmin(c(mix(mean_components(fit), "cdf", standardised(fit, at))), 1)
}

#' @export
mean_density.credconf_mixture <- function(fit, at) {
  c(density_draws(fit, mean_components(fit), at))
}

#' @export
mean_quantile.credconf_mixture <- function(fit, p) {
  c(mixture_quantiles(fit, mean_components(fit), p))
}

#' Newton's method within a shrinking bracket, for all draws at once
#' @noRd
mixture_quantiles <- function(fit, parts, p) {
  n_draws <- max(parts$draw)
  quantiles <- vapply(
    p,
    function(level) {
      ends <- range(stats::qnorm(level, parts$mean, parts$sd))
      lower <- rep(ends[1], n_draws)
      upper <- rep(ends[2], n_draws)
      z <- rep(
        min(
          max(
            standardised(fit, fit$sorted[ceiling(level * nobs(fit))]),
            ends[1]
          ),
          ends[2]
        ),
        n_draws
      )
      for (step in 1:100) {
        excess <- c(mix(parts, "cdf", cbind(z))) - level
        open <- abs(excess) > 1e-10 * min(level, 1 - level) + 1e-15
        if (!any(open)) {
          break
        }
        lower[excess < 0] <- z[excess < 0]
        upper[excess > 0] <- z[excess > 0]
        newton <- z - excess / c(mix(parts, "density", cbind(z)))
        z[open] <- ifelse(
          newton > lower & newton < upper,
          newton,
          lower / 2 + upper / 2
        )[open]
      }
      z
    },
    numeric(n_draws)
  )
  fit$location + fit$unit * matrix(quantiles, n_draws)
}

#' @export
draw_quantiles.credconf_mixture <- function(fit, p, n_draws, seed) {
  mixture_quantiles(fit, picked_components(fit, n_draws, seed), p)
}

#' @export
draw_cdf.credconf_mixture <- function(fit, at, n_draws, seed) {
  pmin(
    mix(
      picked_components(fit, n_draws, seed),
      "cdf",
      standardised(fit, at)
    ),
    1
  )
}

#' @export
draw_means.credconf_mixture <- function(fit, n_draws, seed, pooled) {
  parts <- picked_components(fit, n_draws, seed)
  cbind(fit$location + fit$unit * by_draw(parts, parts$mean))
}

#' @export
expected_mean.credconf_mixture <- function(fit) {
  fit$location + fit$unit * mean(by_draw(fit$components, fit$components$mean))
}

#' @export
draw_samples.credconf_mixture <- function(fit, n, n_draws) {
  parts <- picked_components(fit, n_draws, draw_seed())
  chosen <- unlist(lapply(
    split(seq_along(parts$draw), parts$draw),
    function(own) own[sample.int(length(own), n, TRUE, parts$weight[own])]
  ))
  matrix(
    fit$location +
      fit$unit *
        stats::rnorm(length(chosen), parts$mean[chosen], parts$sd[chosen]),
    n
  )
}

#' Points that follow the data where they are dense, and reach well beyond them
#' @noRd
mixture_grid <- function(fit, n) {
  x <- fit$sorted
  even <- seq(
    x[1] - 2 * fit$unit,
    x[length(x)] + 2 * fit$unit,
    length.out = n / 2
  )
  unique(sort(c(even, x[round(seq(1, length(x), length.out = n / 2))])))
}

# Between the grid's points, each bound is that of the nearer safe side.
#' @export
credible_band.credconf_mixture <- function(fit, claim) {
  grid <- mixture_grid(fit, 300)
  draws <- t(mix(
    summary_components(fit),
    "cdf",
    standardised(fit, grid)
  ))
  center <- pmin(rowMeans(draws), 1)
  claim$draws <- ncol(draws)
  bounds <- band_about(center, nobs(fit), claim, function(scale) {
    apply(abs(draws - center) / scale, 2, max)
  })
  knots <- distinct_values(sort_numbers(c(fit$sorted, grid)))
  step <- c(0, findInterval(knots, grid)) + 1
  new_band(knots, c(0, bounds$lower)[step], c(bounds$upper, 1)[step], claim)
}

#' @export
derived_quantity.credconf_mixture <- function(fit, of, at) {
  if (
    check_choice(of, "of", c("cdf", "cells", "quantile", "mean", "density")) !=
      "density"
  ) {
    return(NextMethod())
  }
  at <- as_points(at, of)
  new_quantity(
    "credconf_density",
    fit,
    "density",
    paste0("f(", at, ")"),
    c(0, Inf),
    at = at
  )
}

#' @export
parameter_table.credconf_density <- function(fit, rows) {
  list2DF(list(estimate = mean_density(fit$fit, fit$at[rows])))
}

#' @export
draw_posterior.credconf_density <- function(fit, n_draws, seed, log) {
  refuse_log(log)
  density_draws(fit$fit, picked_components(fit$fit, n_draws, seed), fit$at)
}

#' @export
core_limits.credconf_density <- function(
  fit,
  rows,
  alpha,
  method,
  simultaneous
) {
  abort_density()
}

abort_density <- function() {
  abort(
    "unproved",
    "No sample rules out a narrow spike, so a density has no confidence set.",
    hint = "Use the credible verbs, or `confidence_set(fit)` for the distribution function."
  )
}

#' @export
credible_region.credconf_mixture <- function(fit, claim, metric) {
  if (check_metric(metric, c("supremum", "hellinger")) == "supremum") {
    return(credible_band(fit, claim))
  }
  grid <- mixture_grid(fit, 500)
  draws <- t(density_draws(fit, summary_components(fit), grid))
  claim$draws <- ncol(draws)
  ball <- new_ball(
    rowMeans(draws),
    NA,
    "density",
    claim,
    scale = (c(diff(grid), 0) + c(0, diff(grid))) / 2
  )
  ball$radius <- upper_draw(
    metrics$density$distance(draws, ball$center, ball$scale),
    1 - claim$level
  )
  ball$grid <- grid
  class(ball) <- c("credconf_density_ball", class(ball))
  ball
}

#' @export
confidence_region.credconf_mixture <- function(
  fit,
  claim,
  metric,
  method,
  ...
) {
  if (identical(metric, "hellinger")) abort_density() else NextMethod()
}

#' @export
covers.credconf_density_ball <- function(set, theta, ...) {
  check_dots_empty(...)
  density <- as_point(
    check_function(theta, "theta")(set$grid),
    seq_along(set$grid),
    "theta(x)"
  )
  check_elements(
    density,
    density < 0 | sum(density * set$scale) > 1.05,
    "theta(x)",
    "a density"
  )
  metrics$density$distance(density, set$center, set$scale) <= set$radius
}

#' @export
plot.credconf_mixture <- function(x, type = "density", level = 0.95, ...) {
  if (
    check_choice(type, "type", c("density", "cdf", "clusters")) != "clusters"
  ) {
    return(plot.credconf_distribution(x, type, level, ...))
  }
  probability <- cluster_count(x)
  new_canvas(
    list(
      xlim = c(0.5, length(probability) + 0.5),
      ylim = c(0, max(probability)),
      main = "Posterior of the number of clusters",
      xlab = "Clusters",
      ylab = "Probability"
    ),
    ...
  )
  graphics::rect(
    seq_along(probability) - 0.4,
    0,
    seq_along(probability) + 0.4,
    probability,
    col = "#4C8FC7",
    border = NA
  )
  invisible(x)
}
