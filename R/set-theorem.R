# Theorem 4.12 of Kleijn (2021) at a finite sample size, for any model.
#
# Let each neighbourhood B have prior mass at least b, and let the Renyi
# divergence of some order, from the law of the data to the prior predictive
# given B, be at most D. If a credible set of mass 1 - a is enlarged by the
# neighbourhoods, Holder's inequality bounds the chance of a miss by
# (a / b * exp(D))^(1 - 1 / order). This file solves that for a.

#' The constants of a model's neighbourhoods, fixed without the data
#' @return List of numbers: `log_prior_mass` (log b), `log_contiguity` (D), its
#'   `order`, and the `radius` of a ball that holds each neighbourhood.
#' @noRd
theorem_constants <- function(fit) UseMethod("theorem_constants")

#' A ball that leaves out at most `exp(log_outside)` of the posterior
#'
#' Such masses are far too small for draws to show.
#' @noRd
analytic_ball <- function(fit, log_outside, claim) UseMethod("analytic_ball")

#' Add `log_outside`, the log of a, to the constants
#' @noRd
with_credible_level <- function(steps, level) {
  steps$log_outside <- steps$log_prior_mass -
    steps$log_contiguity +
    log1p(-level) / (1 - 1 / steps$order)
  steps
}

#' @param assumes String.
#' @return A confidence ball, whose `theorem` holds the steps.
#' @noRd
theorem_set <- function(fit, claim, assumes) {
  steps <- with_credible_level(theorem_constants(fit), claim$level)
  credible <- analytic_ball(fit, steps$log_outside, claim)
  set <- hull(credible, widened(credible, steps$radius))
  set$theorem <- steps
  set$claim <- confidence_claim(claim, "theorem", assumes)
  set
}

#' @param steps A ball's `theorem`, or `NULL`.
#' @return Named character vector, for `format_fields()`.
#' @noRd
theorem_fields <- function(steps) {
  if (is.null(steps)) {
    return(NULL)
  }
  c(
    `Step 1` = paste0(
      "each neighbourhood lies within ",
      format_number(steps$radius),
      " and has prior mass b >= ",
      format_exp(steps$log_prior_mass)
    ),
    `Step 2` = paste0(
      "the remote-contiguity factor is c <= ",
      format_exp(steps$log_contiguity),
      " (Renyi order ",
      steps$order,
      ")"
    ),
    `Step 3` = paste0(
      "so the credible level is 1 - a, with a = (1 - level)",
      if (is.finite(steps$order)) {
        paste0("^", format_number(1 / (1 - 1 / steps$order)))
      },
      " b / c = ",
      format_exp(steps$log_outside)
    ),
    `Step 4` = "keep each point whose neighbourhood meets that credible set"
  )
}
