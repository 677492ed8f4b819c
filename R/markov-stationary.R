# The stationary law of a chain.

#' @export
derived_quantity.credconf_markov <- function(fit, of, at) {
  check_no_at(at, check_choice(of, "of", "stationary"))
  if (n_states(fit) > 200) {
    abort(
      "limit",
      "The stationary law is computed for at most 200 states, not ",
      format_count(n_states(fit)),
      "."
    )
  }
  new_quantity(
    "credconf_stationary",
    fit,
    "stationary law",
    fit$states,
    c(0, 1),
    recurrent = recurrent_states(fit$prior > 0)
  )
}

#' The states to which a chain keeps returning, if they do not depend on its
#' start
#' @param possible Logical vector: the moves, by row.
#' @return Logical vector.
#' @noRd
recurrent_states <- function(possible) {
  k <- sqrt(length(possible))
  reach <- matrix(possible, k, byrow = TRUE) | diag(k)
  for (doubling in seq_len(if (all(possible)) 0 else ceiling(log2(k)))) {
    reach <- reach %*% reach > 0
  }
  recurrent <- colSums(reach) == k
  if (!any(recurrent)) {
    abort(
      "unsupported",
      "The chain can be trapped in more than one place, so it has no single stationary law."
    )
  }
  recurrent
}

#' @param matrices Numeric matrix: a transition matrix by row, in each row.
#' @param possible,recurrent Logical vectors, as for `recurrent_states()`.
#' @noRd
stationary_laws <- function(matrices, possible, recurrent) {
  among <- c(outer(recurrent, recurrent, `&`))
  laws <- matrix(0, nrow(matrices), length(recurrent))
  laws[, recurrent] <- .Call(
    C_stationary_laws,
    if (all(among)) matrices else matrices[, among, drop = FALSE],
    as.double(possible[among]),
    core_context("Solving for stationary laws")
  )
  laws
}

stationary_of <- function(quantity, matrices) {
  stationary_laws(matrices, quantity$fit$prior > 0, quantity$recurrent)
}

#' @export
draw_posterior.credconf_stationary <- function(fit, n_draws, seed, log) {
  refuse_log(log)
  check_cells(n_draws, length(fit$fit$counts), "draws")
  stationary_of(fit, draw_posterior(fit$fit, n_draws, seed, FALSE))
}

#' @export
credible_limits.credconf_stationary <- function(fit, rows, alpha) {
  simulated_limits(
    stationary_of(fit, summary_matrices(fit$fit, alpha / 2))[,
      rows,
      drop = FALSE
    ],
    alpha
  )
}

#' @export
parameter_table.credconf_stationary <- function(fit, rows) {
  exits <- .colSums(fit$fit$counts, length(fit$labels), length(fit$labels))
  list2DF(list(
    observed = exits[rows] / sum(exits),
    estimate = colMeans(stationary_of(fit, summary_matrices(fit$fit)))[rows]
  ))
}

# The box holds all the stationary probabilities at once, so they share nothing.
#' @export
core_limits.credconf_stationary <- function(
  fit,
  rows,
  alpha,
  method,
  simultaneous
) {
  chain <- fit$fit
  alpha <- alpha * if (simultaneous) family_size(fit) else 1
  box <- core_limits(
    chain,
    seq_along(chain$counts),
    alpha / family_size(chain),
    method,
    TRUE
  )
  limits <- .Call(
    C_stationary_range,
    box$limits[, 1],
    box$limits[, 2],
    core_context("Enlarging")
  )
  list(limits = limits[rows, , drop = FALSE], assumes = box$assumes)
}
