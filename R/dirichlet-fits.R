# What fits with `counts` and a Dirichlet `prior` have in common.

posterior_shape <- function(fit) fit$prior + fit$counts

is_weighted <- function(fit) any(fit$counts != round(fit$counts))

check_whole_counts <- function(counts, arg) {
  check_elements(
    counts,
    counts != round(counts),
    arg,
    "whole counts for coverage to be proved",
    hint = "Weights void the proof. Use `credible_interval()` or `credible_set()`.",
    kind = "unproved"
  )
}

#' The credible ball about the posterior mean
#' @param law From `dirichlet_law()`.
#' @noRd
simulated_ball <- function(fit, law, claim, metric) {
  center <- coef(fit)
  claim$draws <- summary_draws(1 - claim$level, length(center))
  distances <- draw_simplex_law(
    law,
    claim$draws,
    fit$seed,
    metric,
    if (metric == "hellinger") sqrt(center) else center
  )
  new_ball(
    center,
    upper_draw(distances, 1 - claim$level),
    metric,
    claim,
    group = law$group
  )
}

#' @param null,assumes Strings, as for `new_test()`.
#' @param p Numeric vector: the null's probabilities.
#' @param group Number, as for `dirichlet_law()`.
#' @noRd
point_null_test <- function(fit, null, p, group, assumes) {
  weighted <- is_weighted(fit)
  log_factor <- log_likelihood(fit$counts, p) -
    dirichlet_log_predictive(fit$counts, fit$prior, group)
  new_test(
    fit,
    null,
    log_factor,
    paste0(assumes, "; a prior not tuned on the data"),
    p_value = if (weighted) NA_real_ else min(1, exp(log_factor)),
    basis = if (weighted) {
      "as the counts are weighted"
    } else {
      "valid at any stopping time"
    }
  )
}

format_total <- function(counts, noun) {
  if (all(counts == round(counts))) {
    count_of(sum(counts), noun)
  } else {
    paste("weights that sum to", format(sum(counts)))
  }
}

#' @param ... The singular and plural for a cell.
#' @noRd
format_shapes <- function(shape, ...) {
  paste0(
    "Dirichlet with shapes ",
    format_range(shape[shape > 0]),
    if (any(shape == 0)) {
      paste0("; ", count_of(sum(shape == 0), ...), " impossible")
    }
  )
}
