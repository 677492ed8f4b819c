# The Bayes factor of a subset of a user's parameters against the rest.

#' @export
test_null.credconf_model <- function(fit, null, ...) {
  check_dots_empty(...)
  model <- fit$definition
  in_null <- subset_test(model, check_function(null, "null"))
  in_null(t(fit$draws[1, , drop = FALSE]))
  likelihood <- likelihood_of(model, fit$data)
  prior <- prior_points(model, 1e4)
  known <- cbind(to_free(model, t(unname(fit$draws))), prior)
  from_posterior <- seq_len(ncol(known)) <= nrow(fit$draws)
  inside <- in_null(to_bounded(model, known))

  # Each integral starts from draws of its own law if there are enough.
  integral <- function(side, weigh, own) {
    target <- new_target(model, function(theta) {
      values_where(in_null(theta) == side, theta, weigh)
    })
    points <- known[, own & inside == side, drop = FALSE]
    if (ncol(points) < 400) {
      points <- locate(fit, target)
    }
    target_integral(model, target, points, 8000)[c("log", "se")]
  }
  before <- log_odds(inside[!from_posterior], function(side) {
    integral(side, function(theta) numeric(ncol(theta)), !from_posterior)
  })
  after <- lapply(c(TRUE, FALSE), integral, likelihood, from_posterior)
  log_factor <- after[[1]]$log - after[[2]]$log - before$log
  se <- sqrt(before$se^2 + after[[1]]$se^2 + after[[2]]$se^2)
  check_rare_estimate(log_factor, se)
  new_test(
    fit,
    "the given subset",
    log_factor,
    "the model is right",
    p_value = NA_real_,
    basis = "as the null holds many values",
    se = se
  )
}

#' @return Function from a matrix of points to a logical vector.
#' @noRd
subset_test <- function(model, null) {
  model$vectorised <- FALSE
  model$null <- function(theta) {
    answer <- null(theta)
    if (isTRUE(answer)) {
      1
    } else if (isFALSE(answer)) {
      0
    } else {
      abort_argument(answer, "null(theta)", "TRUE or FALSE")
    }
  }
  function(theta) model_values(model, "null", theta) == 1
}

#' Points from where a target has its mass, however rare that is
#'
#' The search starts from the prior, the posterior and their far tails.
#' @noRd
locate <- function(fit, target) {
  model <- fit$definition
  wider <- lapply(fit$proposal, function(component) {
    replace(component, c("df", "weight"), list(1, 1))
  })
  start <- possible_points(
    target,
    function(n) cbind(prior_points(model, n / 2), draw_proposal(wider, n / 2)),
    400
  )
  if (length(start$log_prior) <= length(model$names)) {
    abort(
      "numerical",
      "One side of the hypothesis has no mass that 200,000 draws could find, ",
      "or none where the data are possible.",
      hint = "A single point has no prior mass: test a small interval about it."
    )
  }
  run_smc(target, start, 500, 1)$points
}
