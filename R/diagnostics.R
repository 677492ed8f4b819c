# Whether Markov chain samplers have converged.

n_chains <- 4

#' The worst split R-hat and effective sample size, both on normal scores
#' @param draws Numeric matrix in which `n_chains` chains take turns by row.
#' @return List of two numbers, `rhat` and `ess`.
#' @noRd
chain_diagnostics <- function(draws, n_chains) {
  n <- nrow(draws) %/% (2 * n_chains)
  halves <- t(matrix(seq_len(2 * n * n_chains), n_chains))
  size <- stats::nextn(2 * n)
  figures <- apply(draws[c(halves), , drop = FALSE], 2, function(x) {
    if (max(x) - min(x) <= 1e-12 * max(abs(x))) {
      return(c(1, length(x)))
    }
    scores <- matrix(stats::qnorm((rank(x) - 0.5) / length(x)), n)
    means <- colMeans(scores)
    spectrum <- Mod(stats::mvfft(rbind(
      scores - rep(means, each = n),
      matrix(0, size - n, ncol(scores))
    )))^2
    covariance <- Re(stats::fft(rowMeans(spectrum), inverse = TRUE))[seq_len(
      n
    )] /
      size /
      n
    variance <- covariance[1] + stats::var(means)
    correlation <- 1 - (covariance[1] - covariance) / variance
    # Geyer's rule: sum pairs of lags while they stay positive and fall.
    pairs <- cummin(.colSums(correlation, 2, n %/% 2))
    c(
      sqrt(variance / covariance[1] * (n - 1) / n),
      length(x) / max(1, 2 * sum(pairs[pairs > 0]) - 1)
    )
  })
  list(rhat = max(figures[1, ]), ess = min(figures[2, ]))
}

has_converged <- function(diagnostics) {
  diagnostics$rhat < 1.02 && diagnostics$ess > 400
}

format_diagnostics <- function(diagnostics) {
  paste0(
    n_chains,
    " chains; R-hat at most ",
    sprintf("%.3f", diagnostics$rhat),
    ", effective sample size at least ",
    format_count(diagnostics$ess),
    if (!has_converged(diagnostics)) "; NOT converged"
  )
}

check_convergence <- function(diagnostics) {
  if (!has_converged(diagnostics)) {
    warn(
      "convergence",
      "The sampler did not converge: ",
      sub("; NOT.*", "", format_diagnostics(diagnostics)),
      ".",
      hint = "Posterior summaries may be wrong. Proved coverage is not affected."
    )
  }
}

#' Run chains with ever more thinning, until they converge
#' @param most,thin Numbers: the most thinning to try, and the first.
#' @param run Function of the thinning that gives a list with the `watched`
#'   draws.
#' @return That list, with its `thin` and `diagnostics`.
#' @noRd
run_until_converged <- function(most, run, thin = 1) {
  repeat {
    result <- run(thin)
    result[c("thin", "diagnostics")] <- list(
      thin,
      chain_diagnostics(result$watched, n_chains)
    )
    if (has_converged(result$diagnostics) || 4 * thin > most) {
      check_convergence(result$diagnostics)
      return(result)
    }
    thin <- 4 * thin
  }
}
