# The posterior under a Polya tree. Its cells are equal parts of the scale of
# the base distribution function, on which F is linear within each last cell.

n_leaves <- function(fit) 2^fit$prior$depth

check_tree_base <- function(fit) {
  base <- fit$prior$base
  p <- (1:63) / 64
  if (any(abs(base_cdf(base, base_quantile(base, p)) - p) > 1e-4)) {
    abort(
      "input",
      "A Polya tree needs a continuous `base`.",
      hint = "For discrete data, use `dirichlet_process()`."
    )
  }
  ends <- fit$sorted[c(1, nobs(fit))]
  reach <- if (!is.null(base$q)) call_distribution(base, "q", c(0, 1)) else ends
  outside <- ends[ends < reach[1] | ends > reach[2]]
  if (length(outside) > 0) {
    abort(
      "input",
      "`x` holds ",
      describe(outside[1]),
      ", which `base` rules out, so there is no posterior."
    )
  }
}

#' For each split of a tree, level by level, the sums over its two halves
#' @param leaves Numeric matrix with a column for each tree, or a vector.
#' @return List of matrices, from the root down.
#' @noRd
tree_sums <- function(leaves) {
  levels <- list(as.matrix(leaves))
  while (nrow(levels[[1]]) > 2) {
    finer <- levels[[1]]
    levels <- c(
      list(
        finer[c(TRUE, FALSE), , drop = FALSE] +
          finer[c(FALSE, TRUE), , drop = FALSE]
      ),
      levels
    )
  }
  levels
}

#' @return List of numeric vectors: the posterior shapes at each level.
#' @noRd
tree_shapes <- function(fit) {
  cuts <- base_quantile(
    fit$prior$base,
    seq_len(n_leaves(fit) - 1) / n_leaves(fit)
  )
  counts <- tree_sums(diff(c(0, count_below(fit, cuts), nobs(fit))))
  Map(
    function(count, level) drop(count) + fit$prior$concentration * level^2,
    counts,
    seq_along(counts)
  )
}

tree_law <- function(fit) {
  list(shape = unlist(tree_shapes(fit)), n_cells = n_leaves(fit), group = 0)
}

#' The posterior mean probability of each last cell
#' @noRd
mean_leaves <- function(fit) {
  split <- function(p, shape) {
    rep(p / .colSums(shape, 2, length(p)), each = 2) * shape
  }
  Reduce(split, tree_shapes(fit), 1)
}

#' Interpolate values given at the edges of the last cells
#' @noRd
at_points <- function(fit, at_edges, at) {
  stats::approx(
    0:n_leaves(fit),
    at_edges,
    n_leaves(fit) * base_cdf(fit$prior$base, at)
  )$y
}

#' @param leaves Numeric vector: the probabilities of the last cells.
#' @noRd
tree_quantile <- function(fit, leaves, p) {
  below <- c(0, cumsum(leaves))
  leaf <- findInterval(p, below, left.open = TRUE, all.inside = TRUE)
  base_quantile(
    fit$prior$base,
    (leaf - 1 + pmin(1, (p - below[leaf]) / leaves[leaf])) / length(leaves)
  )
}

#' @export
mean_cdf.credconf_polya_tree <- function(fit, at) {
  at_points(fit, pmin(c(0, cumsum(mean_leaves(fit))), 1), at)
}

#' @export
mean_quantile.credconf_polya_tree <- function(fit, p) {
  tree_quantile(fit, mean_leaves(fit), p)
}

#' @export
mean_density.credconf_polya_tree <- function(fit, at) {
  leaf <- pmax(1, ceiling(n_leaves(fit) * base_cdf(fit$prior$base, at)))
  n_leaves(fit) * mean_leaves(fit)[leaf] * base_density(fit$prior$base, at)
}

#' @export
cdf_law.credconf_polya_tree <- function(fit, at) {
  list(
    law = tree_law(fit),
    terms = n_leaves(fit) * cummax(base_cdf(fit$prior$base, at))
  )
}

#' @export
mean_law.credconf_polya_tree <- function(fit, pooled) {
  list(
    law = tree_law(fit),
    terms = base_cell_means(fit$prior$base, 0:n_leaves(fit) / n_leaves(fit)),
    probability = mean_leaves(fit)
  )
}

#' @export
draw_quantiles.credconf_polya_tree <- function(fit, p, n_draws, seed) {
  places <- draw_simplex_law(tree_law(fit), n_draws, seed, "quantile", p)
  places[] <- base_quantile(fit$prior$base, c(places) / n_leaves(fit))
  places
}

#' @export
draw_samples.credconf_polya_tree <- function(fit, n, n_draws) {
  law <- tree_law(fit)
  samples <- vapply(
    seq_len(n_draws),
    function(draw) {
      tree_quantile(
        fit,
        c(draw_simplex_law(law, 1, draw_seed(), "cells")),
        stats::runif(n)
      )
    },
    numeric(n)
  )
  matrix(samples, n)
}

# The band holds `level` of the draws at the cells' edges, and so between them.
#' @export
credible_band.credconf_polya_tree <- function(fit, claim) {
  center <- pmin(cumsum(mean_leaves(fit)), 1)
  claim$draws <- summary_draws(1 - claim$level, n_leaves(fit))
  bounds <- band_about(center, nobs(fit), claim, function(scale) {
    draw_simplex_law(
      tree_law(fit),
      claim$draws,
      fit$seed,
      "band",
      c(center, scale)
    )
  })
  knots <- band_knots(fit, 255)
  new_band(
    knots,
    c(0, at_points(fit, c(0, bounds$lower), knots)),
    c(at_points(fit, c(0, bounds$upper), knots), 1),
    claim
  )
}
