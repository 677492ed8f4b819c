#' Draw from the posterior
#'
#' The draws are independent and exact, unless the fit rests on a sampler: they then
#' come from that sampler. [set.seed()] fixes them, whatever the number of threads.
#'
#' @inheritParams credible_interval
#' @param n_draws A whole number. The result may hold at most 1e9 values, which
#'   take 8 GB. It is refused at once if R cannot get the memory.
#' @param log `TRUE` or `FALSE`: should Dirichlet probabilities come as
#'   logarithms? Those stay finite where the probabilities underflow.
#' @return A numeric matrix with a row for each draw, and columns named as
#'   `coef(fit)`. Parameters whose data were missing are `NA`.
#' @examples
#' fit <- fit_sparse_means(c(a = 0.3, b = -1.1, c = 2.4, d = 6))
#' set.seed(1)
#' sample_posterior(fit, 5)
#'
#' # The posterior probability that b and c are both signals
#' draws <- sample_posterior(fit, 1e4)
#' mean(draws[, "b"] != 0 & draws[, "c"] != 0)
#' @export
sample_posterior <- function(
  fit,
  n_draws = 1000,
  of = NULL,
  at = NULL,
  log = FALSE
) {
  target <- select_quantity(fit, of, at)
  n_draws <- check_number(n_draws, "n_draws", 1, Inf, whole = TRUE)
  log <- check_flag(log, "log")
  labels <- parameter_names(target)
  check_cells(n_draws, length(labels), "draws")
  draws <- draw_posterior(target, n_draws, draw_seed(), log)
  dimnames(draws) <- list(NULL, labels)
  draws
}

#' For parameters that have no log draws
#' @noRd
refuse_log <- function(log) {
  if (log) {
    abort("unsupported", "`log = TRUE` is only for Dirichlet probabilities.")
  }
}
