# Beta and Dirichlet laws, and binomial intervals, for all models of counts.

#' @param shape Numeric vector. Each run of `group` is a Dirichlet vector.
#' @noRd
dirichlet_law <- function(shape, group = length(shape)) {
  shape[shape < 1e-300] <- 0
  list(
    shape = shape,
    n_cells = as.double(length(shape)),
    group = as.double(group)
  )
}

# In the order of `cc_summary_kind` in src/core/simplex.h, which defines them.
simplex_summaries <- c(
  "cells",
  "log_cells",
  "cdf",
  "quantile",
  "mean",
  "entropy",
  "hellinger",
  "total_variation",
  "band"
)

#' @param law From `dirichlet_law()` or `tree_law()`.
#' @param summary String: one of `simplex_summaries`.
#' @param terms Numeric vector, if the summary takes any.
#' @return Numeric matrix with a row for each draw.
#' @noRd
draw_simplex_law <- function(law, n_draws, seed, summary, terms = double()) {
  context <- core_context("Drawing")
  .Call(
    C_simplex_sample,
    law,
    match(summary, simplex_summaries) - 1,
    as.double(terms),
    n_draws,
    seed,
    context
  )
}

#' @param a,b Numeric vectors of shapes.
#' @param upper Flag: whether `tail` lies above the quantile.
#' @noRd
beta_quantile <- function(a, b, tail, upper) {
  .Call(
    C_beta_quantile,
    as.double(a),
    as.double(b),
    tail,
    upper,
    core_context("Finding quantiles")
  )
}

#' @return Numeric matrix: the equal-tailed limits of each Beta law.
#' @noRd
beta_limits <- function(a, b, alpha) {
  by_distinct_pairs(a, b, function(i) {
    cbind(
      beta_quantile(a[i], b[i], alpha / 2, FALSE),
      beta_quantile(a[i], b[i], alpha / 2, TRUE)
    )
  })
}

beta_sd <- function(a, b) sqrt(a / (a + b) * b / (a + b) / (a + b + 1))

clopper_pearson <- function(successes, failures, alpha) {
  limits <- by_distinct_pairs(successes, failures, function(i) {
    cbind(
      beta_quantile(successes[i], failures[i] + 1, alpha / 2, FALSE),
      beta_quantile(successes[i] + 1, failures[i], alpha / 2, TRUE)
    )
  })
  pmin(limits * rep(1 + c(-1e-11, 1e-11), each = nrow(limits)), 1)
}

#' The limits of src/core/counts/binomial.h
#' @param cells Data frame of `successes`, `failures`, and prior shapes `a` and
#'   `b`.
#' @param anytime Flag: the ratio set, or else the minimal enlargement.
#' @noRd
binomial_limits <- function(cells, alpha, anytime) {
  .Call(C_binomial_limits, cells, alpha, anytime, core_context("Enlarging"))
}

#' The ratio set under the Beta(1/2, 1/2) mixture, whatever the fit's prior
#' @noRd
jeffreys_ratio_limits <- function(successes, failures, alpha) {
  by_distinct_pairs(successes, failures, function(i) {
    half <- rep(0.5, length(i))
    binomial_limits(
      list(
        successes = successes[i],
        failures = failures[i],
        a = half,
        b = half
      ),
      alpha,
      TRUE
    )
  })
}

#' For each element, the sum of all the others, without cancellation
#' @noRd
sum_of_others <- function(x) {
  others <- sum(x) - x
  largest <- which.max(x)
  others[largest] <- sum(x[-largest])
  others
}

#' The prior predictive log probability of a sequence with these counts
#' @noRd
dirichlet_log_predictive <- function(counts, prior, group = length(counts)) {
  log_beta(prior + counts, group) - log_beta(prior, group)
}

#' @param shape What the user gave as Dirichlet shapes.
#' @param counts Numeric vector: a cell with a count cannot have the shape 0.
#' @param labels Character vector: the cells' names.
#' @noRd
check_shapes <- function(shape, counts, labels) {
  check_elements(
    shape,
    is.na(shape) | (shape != 0 & (shape < 1e-300 | shape > 1e12)),
    "prior",
    "0, or from 1e-300 to 1e12"
  )
  seen <- which(shape == 0 & counts > 0)
  if (length(seen) > 0) {
    abort(
      "input",
      quoted(labels[seen[1]]),
      " is declared impossible, but its count is ",
      describe(counts[seen[1]]),
      "."
    )
  }
}
