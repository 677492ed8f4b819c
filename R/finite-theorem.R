# Theorem 4.12 for a finite prior, whose constants differ from point to point.

#' A candidate lies in the credible set that leaves out a exactly if it and the
#' less probable ones hold more than a
#' @noRd
finite_theorem_set <- function(fit, claim) {
  sorted <- sort(fit$log_posterior)
  log_tails <- Reduce(
    function(total, term) log_sum_exp(c(total, term)),
    sorted,
    accumulate = TRUE
  )
  structure(
    list(
      candidates = fit$candidates,
      n = nobs(fit),
      log_prior = fit$log_prior,
      log_tail = log_tails[findInterval(fit$log_posterior, sorted)],
      claim = claim
    ),
    class = c("credconf_theorem_set", "credconf_set")
  )
}

#' The theorem's constants at `theta`, with the `neighbour` that they are for
#' @noRd
finite_steps <- function(set, theta) {
  divergence <- log(column_sums(theta^2 / t(set$candidates), theta))
  log_contiguity <- if (set$n > 0) {
    set$n * pmax(divergence, 0)
  } else {
    0 * set$log_prior
  }
  neighbour <- which.max(set$log_prior - log_contiguity)
  with_credible_level(
    list(
      neighbour = neighbour,
      log_prior_mass = set$log_prior[neighbour],
      log_contiguity = log_contiguity[neighbour],
      order = 2,
      radius = metrics$total_variation$distance(
        set$candidates[neighbour, ],
        theta
      )
    ),
    set$claim$level
  )
}

#' @export
covers.credconf_theorem_set <- function(set, theta, ...) {
  check_dots_empty(...)
  theta <- as_point(theta, colnames(set$candidates), "theta")
  check_probabilities(theta, "theta")
  steps <- finite_steps(set, theta)
  steps$log_outside == -Inf || set$log_tail[steps$neighbour] > steps$log_outside
}

#' @export
format.credconf_theorem_set <- function(x, ...) {
  best <- which.max(x$log_tail)
  format_fields(
    "confidence set",
    c(
      Model = x$claim$model,
      Shown = paste0(
        "the steps at the leading candidate, ",
        quoted(rownames(x$candidates)[best]),
        "; use `covers()` for any point"
      ),
      theorem_fields(finite_steps(x, x$candidates[best, ])),
      claim_fields(x$claim)
    )
  )
}

#' @export
enlarge.credconf_theorem_set <- function(set, radius) {
  abort("unsupported", "This set has no radius to add to.")
}

#' @export
plot.credconf_theorem_set <- function(x, ...) {
  abort(
    "unsupported",
    "This set has no outline to draw.",
    hint = "Use `covers()`."
  )
}
