# Sums over all samples of size n from finitely many cells, exact or simulated.

#' @param problem From `testing_problem()`.
#' @return List of numeric vectors with a value for each sample, all in logs: its
#'   `log_weight` in a sum, its probability under the `truth`, and its joint
#'   probability with the candidates that are `near`, `far`, and `all`. And
#'   whether it was `simulated`.
#' @noRd
sample_space <- function(problem, n) {
  laws <- cbind(problem$cells, problem$truth)
  k <- nrow(laws)
  simulated <- choose(n + k - 1, k - 1) * max(ncol(laws), k) > 1e7
  if (simulated) {
    proposal <- sample_proposal(problem)
    counts <- draw_counts(
      proposal$cells,
      c(stats::rmultinom(1, 4000, proposal$weight)),
      n
    )
    log_weight <- -log(4000) -
      mixture_likelihood(
        sample_likelihoods(counts, proposal$cells),
        log(proposal$weight)
      )
  } else {
    counts <- all_counts(n, k)
    log_weight <- lfactorial(n) - colSums(lfactorial(counts))
  }
  likelihoods <- sample_likelihoods(counts, laws)
  joint <- function(set) {
    mixture_likelihood(likelihoods[, set, drop = FALSE], problem$log_prior[set])
  }
  list(
    log_weight = log_weight,
    truth = likelihoods[, ncol(laws)],
    near = joint(problem$near),
    far = joint(problem$far),
    all = joint(seq_along(problem$log_prior)),
    simulated = simulated
  )
}

#' @return Numeric matrix with a column for each way to put `n` in `k` cells.
#' @noRd
all_counts <- function(n, k) {
  counts <- matrix(n)
  for (cell in seq_len(k - 1)) {
    left <- counts[1, ]
    taken <- sequence(left + 1) - 1
    counts <- rbind(
      rep(left, left + 1) - taken,
      taken,
      counts[-1, rep(seq_along(left), left + 1), drop = FALSE]
    )
  }
  unname(counts)
}

#' @param cells Numeric matrix of log probabilities.
#' @param times Numeric vector: the samples to draw from each of its columns.
#' @return Numeric matrix of counts, with a column for each sample.
#' @noRd
draw_counts <- function(cells, times, n) {
  check_cells(sum(times), nrow(cells), "samples")
  0 +
    do.call(
      cbind,
      lapply(which(times > 0), function(i) {
        stats::rmultinom(times[i], n, exp(cells[, i]))
      })
    )
}

#' @return Numeric matrix of log likelihoods, with a row for each column of
#'   `counts`.
#' @noRd
sample_likelihoods <- function(counts, cells) {
  -pair_sums(
    list(weight = counts, a = array(0, dim(counts)), b = cells, power = 1),
    "difference"
  )
}

mixture_likelihood <- function(likelihoods, log_weight) {
  row_log_sums(likelihoods + rep(log_weight, each = nrow(likelihoods)))
}

#' The laws to draw samples from, with their weights
#'
#' Errors of testing are made on samples that lie between two laws. So each far
#' candidate is also drawn part of the way to the truth, and to the closest near
#' one.
#' @noRd
sample_proposal <- function(problem) {
  near <- problem$cells[, problem$near, drop = FALSE]
  far <- problem$cells[, problem$far, drop = FALSE]
  affinity <- crossprod(exp(far / 2), exp(near / 2))
  ends <- c(
    list(near[, max.col(affinity, "first"), drop = FALSE]),
    if (!is.null(problem$truth)) list(c(problem$truth))
  )
  between <- do.call(
    cbind,
    lapply(ends, function(end) {
      cbind(0.7 * end + 0.3 * far, (end + far) / 2, 0.3 * end + 0.7 * far)
    })
  )
  log_total <- row_log_sums(t(between))
  between <- (between - rep(log_total, each = nrow(between)))[,
    log_total > -Inf,
    drop = FALSE
  ]
  # The closest pairs decide the sums.
  closeness <- 1 / rank(-log_total[log_total > -Inf])
  shares <- function(set) {
    exp(problem$log_prior[set] - log_sum_exp(problem$log_prior[set]))
  }
  weight <- c(
    if (!is.null(problem$truth)) 1,
    shares(problem$near),
    shares(problem$far) / 2,
    2 * closeness / sum(closeness)
  )
  list(
    cells = cbind(problem$truth, near, far, between),
    weight = weight / sum(weight)
  )
}

#' @param terms Named list of numeric vectors: the logs of the terms of some sums.
#' @return Named numeric vector: the sums, then their largest relative `se`.
#' @noRd
space_sums <- function(space, terms) {
  estimates <- lapply(terms, log_mean)
  c(
    exp(vapply(estimates, `[[`, 0, "log") + log(length(space$log_weight))),
    se = if (space$simulated) max(vapply(estimates, `[[`, 0, "se")) else NA
  )
}
