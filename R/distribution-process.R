# The posterior under a Dirichlet process.
#
# It is again a Dirichlet process, whose measure up to t is
# A(t) = concentration * G(t) + #{x <= t}. So F(t) = gamma(A(t)) / gamma(total),
# for a gamma process.

total_measure <- function(fit) nobs(fit) + fit$prior$concentration

measure_below <- function(fit, at) {
  count_below(fit, at) + fit$prior$concentration * base_cdf(fit$prior$base, at)
}

#' The measure of each interval `(from, to]`, and of the rest
#' @noRd
measure_between <- function(fit, from, to) {
  count <- count_below(fit, to) - count_below(fit, from)
  below <- base_cdf(fit$prior$base, from)
  upto <- base_cdf(fit$prior$base, to)
  list(
    inside = count + fit$prior$concentration * pmax(upto - below, 0),
    outside = nobs(fit) - count + fit$prior$concentration * (below + (1 - upto))
  )
}

#' The least points at which the measure reaches `level`
#' @noRd
invert_measure <- function(fit, level) {
  n <- nobs(fit)
  weight <- fit$prior$concentration
  base_below <- function(i) {
    weight * base_cdf(fit$prior$base, c(fit$sorted[pmin(i, n)]))
  }
  reached <- function(i) i > n | i + base_below(i) >= level
  first <- bisect(
    reached,
    pmin(pmax(ceiling(level - weight) - 1, 0), n),
    pmin(pmax(ceiling(level), 1), n + 1),
    ceiling(log2(weight + 3)),
    function(a, b) ceiling((a + b) / 2)
  )
  x <- ifelse(first > n, Inf, fit$sorted[pmin(first, n)])
  in_base <- first > n | level <= first - 1 + base_below(first)
  before <- first[in_base] - 1
  from_base <- base_quantile(fit$prior$base, (level[in_base] - before) / weight)
  x[in_base] <- pmin(
    pmax(from_base, ifelse(before > 0, fit$sorted[pmax(before, 1)], -Inf)),
    x[in_base]
  )
  x
}

#' @export
mean_cdf.credconf_dirichlet_process <- function(fit, at) {
  measure_below(fit, at) / total_measure(fit)
}

#' @export
mean_quantile.credconf_dirichlet_process <- function(fit, p) {
  invert_measure(fit, p * total_measure(fit))
}

#' @export
cdf_law.credconf_dirichlet_process <- function(fit, at) {
  list(
    law = dirichlet_law(measure_between(fit, c(-Inf, at), c(at, Inf))$inside),
    terms = seq_along(at)
  )
}

# Pooling within 1/256 of a standard deviation loses a millionth of the
# variance.
#' @export
mean_law.credconf_dirichlet_process <- function(fit, pooled) {
  x <- fit$sorted
  spread <- if (pooled && nobs(fit) > 2000) stats::sd(x) else 0
  cell <- if (is.finite(spread) && spread > 0) {
    floor((x - x[1]) / (spread / 256))
  } else {
    x
  }
  last <- run_ends(cell)
  count <- diff(c(0, last))
  value <- if (identical(cell, x)) {
    x[last]
  } else {
    drop(rowsum(x, cell, reorder = FALSE)) / count
  }
  edges <- c(0, stats::pnorm(seq(-5, 5, length.out = 255)), 1)
  shape <- c(count, fit$prior$concentration * diff(edges))
  list(
    law = dirichlet_law(shape),
    terms = c(value, base_cell_means(fit$prior$base, edges)),
    probability = shape / sum(shape)
  )
}

#' The last position of each run of equal values in a sorted vector
#' @noRd
run_ends <- function(x) {
  n <- length(x)
  if (is.unsorted(x, strictly = TRUE)) {
    c(which(x[-1] != x[-n]), n)
  } else {
    seq_len(n)
  }
}

#' @export
draw_quantiles.credconf_dirichlet_process <- function(fit, p, n_draws, seed) {
  context <- core_context("Drawing")
  times <- .Call(C_passage_times, total_measure(fit), p, n_draws, seed, context)
  times[] <- invert_measure(fit, c(times))
  times
}

#' The p-quantile is at most t exactly when F(t) >= p, which has a Beta law
#' @return Numeric matrix of equal-tailed limits.
#' @noRd
process_quantile_limits <- function(fit, p, alpha) {
  total <- total_measure(fit)
  limit <- function(is_past) {
    invert_measure(fit, bisect(is_past, 0 * p, total + 0 * p))
  }
  cbind(
    limit(function(a) {
      stats::pbeta(p, a, total - a, lower.tail = FALSE) >= alpha / 2
    }),
    limit(function(a) stats::pbeta(p, a, total - a) <= alpha / 2)
  )
}

# Polya's urn: each observation is new, or repeats one of the data or of its own
# sample's earlier ones.
#' @export
draw_samples.credconf_dirichlet_process <- function(fit, n, n_draws) {
  total <- total_measure(fit)
  earlier <- rep(seq_len(n) - 1, n_draws)
  level <- (total + earlier) *
    (floor(stats::runif(n * n_draws) * 2^26) + stats::runif(n * n_draws)) /
    2^26
  source <- seq_along(level)
  repeats <- level > total
  source[repeats] <- source[repeats] -
    pmin(ceiling(level - total), earlier)[repeats]
  while (any(repeats[source])) {
    source <- source[source]
  }
  level[!repeats] <- invert_measure(fit, level[!repeats])
  matrix(level[source], n)
}

#' At a concentration of 1, the credible band is the proved band
#' @noRd
bands_coincide <- function(fit) {
  inherits(fit, "credconf_dirichlet_process") && fit$prior$concentration == 1
}

# For a whole total, gamma(k) / gamma(total) is the k-th of total - 1 uniforms.
# Rounding the total up keeps the lower bound valid, and by reflection the
# upper, but each then needs half of alpha.
#' @export
credible_band.credconf_dirichlet_process <- function(fit, claim) {
  weight <- fit$prior$concentration
  alpha <- 1 - claim$level
  if (bands_coincide(fit)) {
    return(order_statistic_band(fit, distinct_values(fit$sorted), claim))
  }
  knots <- band_knots(fit, min(ceiling(weight) - 1, 500))
  n <- nobs(fit) + ceiling(weight) - 1
  bound <- c(
    0,
    uniform_bounds(n, if (weight == round(weight)) alpha else alpha / 2),
    1
  )
  count <- c(0, count_below(fit, knots))
  base <- base_cdf(fit$prior$base, knots)
  below_start <- count + floor(weight * c(0, base))
  above_end <- nobs(fit) - count + floor(weight * (1 - c(base, 1)))
  new_band(knots, bound[below_start + 1], 1 - bound[above_end + 1], claim)
}
