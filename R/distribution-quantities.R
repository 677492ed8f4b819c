# Probabilities and quantiles of a distribution. The mean has its own file.

#' @export
derived_quantity.credconf_distribution <- function(fit, of, at) {
  of <- check_choice(of, "of", c("cdf", "cells", "quantile", "mean"))
  if (of == "mean") {
    check_no_at(at, of)
    return(new_quantity("credconf_mean", fit, "mean", "mean", fit$support))
  }
  at <- as_points(at, of)
  switch(
    of,
    cdf = cdf_quantity(fit, at),
    cells = cells_quantity(fit, at),
    quantile = quantile_quantity(fit, at)
  )
}

as_points <- function(at, of) {
  if (length(at) == 0) {
    abort(
      "input",
      "`of = \"",
      of,
      "\"` needs `at`: ",
      switch(of, quantile = "probabilities", cells = "cut points", "points"),
      "."
    )
  }
  at <- unname(as_numbers(at, "at"))
  check_elements(at, is.na(at), "at", "known")
  at
}

#' @export
default_quantity.credconf_distribution <- function(fit) {
  quantile_quantity(fit, 1:3 / 4)
}

# The probabilities of the intervals `(from, to]`.

cdf_quantity <- function(fit, at) {
  new_quantity(
    c("credconf_cdf", "credconf_mass"),
    fit,
    "cumulative probabilities",
    paste0("F(", at, ")"),
    c(0, 1),
    from = rep(-Inf, length(at)),
    to = at
  )
}

cells_quantity <- function(fit, at) {
  check_elements(at, c(FALSE, diff(at) <= 0), "at", "increasing")
  at <- at[is.finite(at)]
  labels <- cell_labels(at)
  new_quantity(
    c("credconf_cells", "credconf_mass"),
    fit,
    "cells",
    labels,
    c(0, 1),
    from = c(-Inf, at),
    to = c(at, Inf)
  )
}

mass_counts <- function(mass, rows) {
  count_below(mass$fit, mass$to[rows]) - count_below(mass$fit, mass$from[rows])
}

#' @export
parameter_table.credconf_mass <- function(fit, rows) {
  list2DF(list(
    observed = mass_counts(fit, rows) / nobs(fit$fit),
    estimate = mean_cdf(fit$fit, fit$to[rows]) -
      mean_cdf(fit$fit, fit$from[rows])
  ))
}

#' @export
credible_limits.credconf_mass <- function(fit, rows, alpha) {
  if (!inherits(fit$fit, "credconf_dirichlet_process")) {
    return(NextMethod())
  }
  measure <- measure_between(fit$fit, fit$from[rows], fit$to[rows])
  beta_limits(measure$inside, measure$outside, alpha)
}

#' @export
core_limits.credconf_mass <- function(fit, rows, alpha, method, simultaneous) {
  count <- mass_counts(fit, rows)
  list(
    limits = clopper_pearson(count, nobs(fit$fit) - count, alpha),
    assumes = paste0(sample_assumptions, "; points chosen without the data")
  )
}

#' Draw at the sorted, distinct values of `at`, then restore its order
#' @param draw Function from those values to a matrix.
#' @noRd
in_given_order <- function(at, draw) {
  sorted <- sort(unique(at))
  draws <- draw(sorted)
  if (identical(sorted, at)) draws else draws[, match(at, sorted), drop = FALSE]
}

draw_cdf <- function(fit, at, n_draws, seed) UseMethod("draw_cdf")

#' @export
draw_cdf.credconf_distribution <- function(fit, at, n_draws, seed) {
  cdf <- cdf_law(fit, at)
  draw_simplex_law(cdf$law, n_draws, seed, "cdf", cdf$terms)
}

#' @export
draw_posterior.credconf_cdf <- function(fit, n_draws, seed, log) {
  refuse_log(log)
  in_given_order(fit$to, function(at) draw_cdf(fit$fit, at, n_draws, seed))
}

#' @export
draw_posterior.credconf_cells <- function(fit, n_draws, seed, log) {
  cuts <- fit$from[-1]
  if (inherits(fit$fit, "credconf_dirichlet_process")) {
    return(draw_simplex_law(
      cdf_law(fit$fit, cuts)$law,
      n_draws,
      seed,
      if (log) "log_cells" else "cells"
    ))
  }
  refuse_log(log)
  below <- draw_cdf(fit$fit, cuts, n_draws, seed)
  cbind(below, 1) - cbind(0, below)
}

# Quantiles.

quantile_quantity <- function(fit, p) {
  check_open_probabilities(p, "at")
  new_quantity(
    "credconf_quantile",
    fit,
    "quantiles",
    vapply(p, format_level, ""),
    fit$support,
    p = p
  )
}

#' @export
parameter_table.credconf_quantile <- function(fit, rows) {
  p <- fit$p[rows]
  list2DF(list(
    observed = fit$fit$sorted[ceiling(p * nobs(fit$fit) * (1 - 1e-15))],
    estimate = mean_quantile(fit$fit, p)
  ))
}

#' @export
credible_limits.credconf_quantile <- function(fit, rows, alpha) {
  if (inherits(fit$fit, "credconf_dirichlet_process")) {
    process_quantile_limits(fit$fit, fit$p[rows], alpha)
  } else {
    NextMethod()
  }
}

# The number of observations below a quantile is at most binomial, and the
# number at or below it at least binomial.
#' @export
core_limits.credconf_quantile <- function(
  fit,
  rows,
  alpha,
  method,
  simultaneous
) {
  n <- nobs(fit$fit)
  p <- fit$p[rows]
  first <- function(is_past) {
    bisect(is_past, 0 * p - 1, 0 * p + n, ceiling(log2(n + 2)), function(a, b) {
      ceiling((a + b) / 2)
    })
  }
  rank <- cbind(
    first(function(k) stats::pbinom(k, n, p) > alpha / 2),
    first(function(k) stats::pbinom(k, n, p, lower.tail = FALSE) <= alpha / 2) +
      1
  )
  limits <- ifelse(
    rank < 1,
    fit$range[1],
    ifelse(rank > n, fit$range[2], fit$fit$sorted[pmin(pmax(rank, 1), n)])
  )
  list(limits = limits + 0, assumes = sample_assumptions)
}

#' @export
draw_posterior.credconf_quantile <- function(fit, n_draws, seed, log) {
  refuse_log(log)
  in_given_order(fit$p, function(p) draw_quantiles(fit$fit, p, n_draws, seed))
}
