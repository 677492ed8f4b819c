# Bayes factors from finite Polya trees, whose splits at level m have the
# concentration 2 m^2.

#' @export
test_null.credconf_distribution <- function(fit, null, ...) {
  if (inherits(null, "credconf_distribution")) {
    test_two_samples(fit, null$sorted, ...)
  } else if (is.numeric(null) || is.data.frame(null)) {
    test_two_samples(fit, as_sample(null, "null")$sorted, ...)
  } else {
    test_distribution(fit, as_distribution(null, list(...), "null"))
  }
}

tree_depth <- function(n, most) min(most, max(1, ceiling(log2(n))))

#' The log probability of the observations' cells under a tree
#' @param counts Numeric matrix: a column of counts in the last cells, per
#'   sample.
#' @param mass Numeric vector: the tree's mean for each of those cells.
#' @return Numeric vector with a value for each sample.
#' @noRd
tree_log_predictive <- function(counts, mass) {
  left <- c(TRUE, FALSE)
  masses <- tree_sums(mass)
  by_level <- Map(
    function(count, mass, level) {
      splits <- mass[left] > 0 & mass[!left] > 0
      scale <- 2 * level^2 / (mass[left] + mass[!left])[splits]
      a <- scale * mass[left][splits]
      b <- scale * mass[!left][splits]
      half <- function(side) count[side, , drop = FALSE][splits, , drop = FALSE]
      .colSums(
        lbeta(a + half(left), b + half(!left)) - lbeta(a, b),
        sum(splits),
        ncol(count)
      )
    },
    tree_sums(counts),
    masses,
    seq_along(masses)
  )
  Reduce(`+`, by_level)
}

# The cells' edges are values that the null's distribution function attains, so
# their probabilities are exact even if it has atoms.
test_distribution <- function(fit, null) {
  leaves <- 2^tree_depth(nobs(fit), 12)
  edges <- cummax(base_cdf(
    null,
    base_quantile(null, seq_len(leaves - 1) / leaves)
  ))
  scores <- evaluate_cdf(function(x) base_cdf(null, x), fit$sorted, "null")
  counts <- diff(c(0, findInterval(edges, cummax(scores)), nobs(fit)))
  mass <- diff(c(0, edges, 1))
  new_test(
    fit,
    paste("the distribution is", null$label),
    log_likelihood(counts, mass) - tree_log_predictive(counts, mass),
    paste0(sample_assumptions, "; a null chosen without the data")
  )
}

# Under the null one tree gives both samples; under the alternative each has its
# own.
test_two_samples <- function(fit, other, ..., n_permutations = 1999) {
  check_dots_empty(...)
  n_permutations <- check_number(
    n_permutations,
    "n_permutations",
    19,
    1e5,
    whole = TRUE
  )
  pooled <- sort_numbers(c(fit$sorted, other))
  leaves <- 2^tree_depth(length(pooled) / 2, 8)
  cuts <- rank_cuts(pooled, leaves)
  both <- diff(c(0, findInterval(cuts, pooled), length(pooled)))
  first <- diff(c(0, count_below(fit, cuts), nobs(fit)))
  shuffled <- stats::r2dtable(n_permutations, both, c(nobs(fit), length(other)))
  counts <- cbind(
    first,
    vapply(shuffled, function(table) table[, 1], integer(leaves))
  )
  log_factor <- tree_log_predictive(both, both) -
    tree_log_predictive(counts, both) -
    tree_log_predictive(both - counts, both)
  new_test(
    fit,
    "both samples have one distribution",
    log_factor[1],
    "two independent samples",
    p_value = mean(log_factor <= log_factor[1] + 1e-12 * length(pooled)),
    basis = paste("from", count_of(n_permutations, "permutation"))
  )
}

#' Cuts at evenly spaced ranks. A cut at the largest value would part nothing,
#' so it moves just below that value's ties.
#' @noRd
rank_cuts <- function(sorted, leaves) {
  n <- length(sorted)
  last <- max(1, findInterval(sorted[n], sorted, left.open = TRUE))
  sorted[pmin(ceiling(n * seq_len(leaves - 1) / leaves), last)]
}
