# The entropy of the probabilities of categories.

#' @export
derived_quantity.credconf_multinomial <- function(fit, of, at) {
  check_no_at(at, check_choice(of, "of", "entropy"))
  new_quantity(
    "credconf_entropy",
    fit,
    "entropy",
    "entropy",
    c(0, log(family_size(fit))),
    draw_size = length(fit$counts)
  )
}

entropy_terms <- function(p) ifelse(p > 0, -p * log(p), 0)

#' @export
parameter_table.credconf_entropy <- function(fit, rows) {
  shape <- posterior_shape(fit$fit)
  total <- sum(shape)
  data.frame(
    observed = sum(entropy_terms(fit$fit$counts / nobs(fit$fit))),
    estimate = sum(shape / total * (digamma(total + 1) - digamma(shape + 1)))
  )[rows, ]
}

#' @export
draw_posterior.credconf_entropy <- function(fit, n_draws, seed, log) {
  refuse_log(log)
  draw_simplex_law(
    dirichlet_law(posterior_shape(fit$fit)),
    n_draws,
    seed,
    "entropy"
  )
}

#' @export
core_limits.credconf_entropy <- function(
  fit,
  rows,
  alpha,
  method,
  simultaneous
) {
  cells <- fit$fit
  box <- core_limits(
    cells,
    seq_along(cells$counts),
    alpha / family_size(cells),
    method,
    TRUE
  )
  limits <- pmin(
    pmax(entropy_range(box$limits[, 1], box$limits[, 2]), 0),
    fit$range[2]
  )
  list(limits = rbind(limits)[rows, , drop = FALSE], assumes = box$assumes)
}

#' Bounds on the entropy of probabilities that lie between `lower` and `upper`
#'
#' Adding any multiple of `sum(p) - 1` changes nothing on the simplex, and lets
#' each cell be treated alone. So every multiplier gives a bound, however well
#' the search for the best one ends.
#' @noRd
entropy_range <- function(lower, upper) {
  at_lower <- entropy_terms(lower)
  at_upper <- entropy_terms(upper)
  least <- function(by) {
    sum(pmin(at_lower + by * lower, at_upper + by * upper)) - by
  }
  most <- function(by) {
    p <- pmin(pmax(exp(by - 1), lower), upper)
    sum(by * p - p * log(p), na.rm = TRUE) - by
  }
  c(
    stats::optimize(least, c(-40, 2), maximum = TRUE)$objective - 1e-12,
    stats::optimize(most, c(-40, 2))$objective + 1e-12
  )
}
