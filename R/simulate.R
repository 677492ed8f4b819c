#' The checks, seed and names that every simulate() method shares
#' @param draw Function of `nsim` and `n` that gives a data frame.
#' @noRd
simulation <- function(object, nsim, seed, n, draw) {
  check_fit(object, "object")
  nsim <- check_number(nsim, "nsim", 1, Inf, whole = TRUE)
  n <- check_number(n, "n", 1, 1e9, whole = TRUE)
  check_cells(nsim, n, "samples")
  if (!is.null(seed)) {
    seed <- check_number(
      seed,
      "seed",
      -.Machine$integer.max,
      .Machine$integer.max,
      whole = TRUE
    )
  }
  samples <- if (is.null(seed)) {
    draw(nsim, n)
  } else {
    with_seed(seed, draw(nsim, n), RNGkind())
  }
  stats::setNames(samples, paste0("sim_", seq_len(nsim)))
}
