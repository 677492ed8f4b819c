# Quantities derived from a fit, and summaries that rest on draws.
#
# A quantity meets the part of the contract in contract.R that intervals, draws
# and tables need.

#' @param class String.
#' @param what String: the quantity's name in print.
#' @param labels Character vector: the name of each of its parameters.
#' @param range Numeric vector: their least and largest value.
#' @param draw_size Number: the random variates behind one draw.
#' @noRd
new_quantity <- function(
  class,
  fit,
  what,
  labels,
  range,
  ...,
  draw_size = length(labels)
) {
  structure(
    list(
      model = paste(what, "of a", fit$model),
      fit = fit,
      labels = labels,
      range = range,
      draw_size = draw_size,
      ...
    ),
    class = c(class, "credconf_quantity")
  )
}

#' @export
parameter_names.credconf_quantity <- function(fit) fit$labels

#' @export
parameter_range.credconf_quantity <- function(fit) fit$range

#' @export
refusal.credconf_quantity <- function(fit, method) refusal(fit$fit, method)

#' @export
credible_limits.credconf_quantity <- function(fit, rows, alpha) {
  n_draws <- min(
    summary_draws(alpha / 2, fit$draw_size),
    fit$fit$most_summary_draws
  )
  draws <- draw_posterior(fit, n_draws, fit$fit$seed, FALSE)
  pmin(
    pmax(simulated_limits(draws[, rows, drop = FALSE], alpha), fit$range[1]),
    fit$range[2]
  )
}

# Every fit stores the same seed, so that equal data give equal summaries.
summary_seed <- c(20210201, 49)

#' How many draws a summary takes: 4,000, or enough for 100 in the tail
#' @param tail Number: the smallest probability to be resolved.
#' @param size Number: the values in each draw. Large draws are fewer.
#' @noRd
summary_draws <- function(tail, size) {
  ceiling(min(max(4000, 100 / tail), 1e5, max(200, 1e8 / size)))
}

#' The draw that has on average at most `tail` of the posterior above it
#' @noRd
upper_draw <- function(draws, tail) {
  rank <- min(length(draws), ceiling((1 - tail) * (length(draws) + 1)))
  sort(draws, partial = rank)[rank]
}

#' @param draws Numeric matrix with a column for each parameter.
#' @noRd
simulated_limits <- function(draws, alpha) {
  limits <- vapply(
    seq_len(ncol(draws)),
    function(j) {
      c(-upper_draw(-draws[, j], alpha / 2), upper_draw(draws[, j], alpha / 2))
    },
    c(0, 0)
  )
  structure(t(limits), draws = nrow(draws))
}

check_no_at <- function(at, of) {
  if (!is.null(at)) {
    abort("input", "`at` has no meaning for `of = \"", of, "\"`.")
  }
}

#' Some of a fit's stored draws, with replacement only if there are too few
#' @param draws Matrix with a row for each.
#' @noRd
pick_rows <- function(draws, n_draws, seed) {
  n <- nrow(draws)
  draws[
    with_seed(seed[1] %/% 2, sample.int(n, n_draws, replace = n_draws > n)),
    ,
    drop = FALSE
  ]
}
