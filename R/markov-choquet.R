#' The prior on deterministic transition matrices
#'
#' The prior of Example B.19 of Kleijn (2021), for [fit_markov()]. A transition
#' matrix is a mixture of the deterministic ones, which send each state to one
#' state. Their weights have a symmetric Dirichlet law with the total mass
#' `concentration`.
#'
#' Each row is then Dirichlet, with shapes that sum to `concentration`. The rows
#' are uncorrelated, but dependent, and the posterior is not conjugate. Four
#' Gibbs chains give 4,000 draws. They are run again with more thinning until
#' every \eqn{\hat{R}}{R-hat} is below 1.02 and every effective sample size
#' above 400. The fit prints both, and warns if they were not reached.
#' That is common from five states and some thousands of transitions on, where
#' the posterior has many narrow modes. [sample_posterior()] runs new chains, so
#' its draws are not independent.
#'
#' Confidence intervals keep their guarantee whatever the sampler does.
#' [confidence_set()] and [bayes_test()] use independent Dirichlet rows with the
#' same marginal laws.
#'
#' @param concentration A number from 0.01 to 50. The chain may have at most 20
#'   states.
#' @return A list of class `credconf_choquet_prior`.
#' @inherit credconf-package references
#' @examples
#' fit_markov(faithful$eruptions > 3, prior = choquet_prior())
#' @export
choquet_prior <- function(concentration = 1) {
  new_prior(
    "choquet_prior",
    "choquet",
    concentration = check_number(concentration, "concentration", 0.01, 50)
  )
}

#' @export
format.credconf_choquet_prior <- function(x, ...) {
  paste(
    "Dirichlet on the deterministic matrices, concentration",
    format(x$concentration)
  )
}

#' Turn a fit with Dirichlet rows into one with the same possible moves
#' @noRd
with_choquet_draws <- function(fit, prior) {
  if (n_states(fit) > 20) {
    abort(
      "limit",
      "`choquet_prior()` takes at most 20 states, not ",
      n_states(fit),
      "."
    )
  }
  check_elements(
    fit$counts,
    fit$counts != round(fit$counts),
    "counts",
    "whole numbers for `choquet_prior()`"
  )
  fit$concentration <- prior$concentration
  fit$prior <- prior$concentration * (fit$prior > 0) / row_totals(fit$prior > 0)
  class(fit) <- c("credconf_choquet", class(fit))
  most_thinning <- max(
    1,
    min(64, 2e4 / n_states(fit) / (length(fit$counts) + 20 * fit$concentration))
  )
  run <- run_until_converged(most_thinning, function(thin) {
    list(
      watched = draw_posterior(
        replace(fit, "thin", thin),
        4000,
        fit$seed,
        FALSE
      )
    )
  })
  fit[c("draws", "thin", "diagnostics")] <- run[c(
    "watched",
    "thin",
    "diagnostics"
  )]
  fit
}

#' @export
draw_posterior.credconf_choquet <- function(fit, n_draws, seed, log) {
  refuse_log(log)
  context <- core_context("Sampling")
  draws <- .Call(
    C_choquet_sample,
    fit,
    c(ceiling(n_draws / n_chains), 250 * fit$thin, fit$thin),
    seed,
    context
  )
  if (nrow(draws) == n_draws) draws else draws[seq_len(n_draws), , drop = FALSE]
}

#' @export
credible_limits.credconf_choquet <- function(fit, rows, alpha) {
  simulated_limits(fit$draws[, rows, drop = FALSE], alpha)
}

#' @export
credible_region.credconf_choquet <- function(fit, claim, metric) {
  metric <- check_metric(metric, c("total_variation", "hellinger"))
  claim$draws <- nrow(fit$draws)
  ball <- new_ball(coef(fit), NA, metric, claim, group = n_states(fit))
  ball$radius <- upper_draw(
    apply(fit$draws, 1, distance_from_center, ball),
    1 - claim$level
  )
  ball
}

#' @export
parameter_table.credconf_choquet <- function(fit, rows) {
  table <- NextMethod()
  draws <- fit$draws[, rows, drop = FALSE]
  table$estimate <- colMeans(draws)
  table$std.error <- sqrt(
    rowSums((t(draws) - table$estimate)^2) / (nrow(draws) - 1)
  )
  table
}

#' @export
fit_fields.credconf_choquet <- function(fit, detail) {
  fields <- NextMethod()
  fields[["Prior"]] <- format(choquet_prior(fit$concentration))
  c(fields, Sampler = format_diagnostics(fit$diagnostics))
}

#' @export
fit_figures.credconf_choquet <- function(fit) c(NextMethod(), fit$diagnostics)
