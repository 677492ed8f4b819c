# Posterior draws, as other packages hold them.

#' @return Numeric matrix with a row for each draw, and no attribute but its
#'   names.
#' @noRd
as_draw_matrix <- function(draws, arg) {
  if (inherits(draws, "mcmc.list")) {
    draws <- do.call(rbind, lapply(draws, as_draw_matrix, arg))
  } else if (
    inherits(draws, c("draws", "brmsfit", "stanfit", "CmdStanFit")) ||
      length(dim(draws)) == 3
  ) {
    draws <- posterior::as_draws_matrix(draws)
  } else if (is.data.frame(draws)) {
    draws <- as.matrix(draws[vapply(draws, is.numeric, NA)])
  }
  if (!is.numeric(draws) || length(draws) == 0) {
    abort_argument(
      draws,
      arg,
      "draws: a numeric matrix, a data frame, or an object from coda or posterior"
    )
  }
  if (".log_weight" %in% colnames(draws)) {
    abort(
      "input",
      "`",
      arg,
      "` has weights.",
      hint = "Resample it first, with `posterior::resample_draws()`."
    )
  }
  values <- matrix(
    as.double(unclass(draws)),
    NROW(draws),
    dimnames = list(NULL, colnames(draws))
  )
  bookkeeping <- colnames(values) %in%
    c(".chain", ".iteration", ".draw", "lp__", "lprior")
  if (any(bookkeeping)) values[, !bookkeeping, drop = FALSE] else values
}

#' The model's parameters among the draws, checked against its bounds
#' @noRd
as_model_draws <- function(draws, model, arg) {
  draws <- as_draw_matrix(draws, arg)
  if (is.null(colnames(draws)) && ncol(draws) == length(model$names)) {
    colnames(draws) <- model$names
  }
  absent <- setdiff(model$names, colnames(draws))
  if (length(absent) > 0) {
    abort(
      "input",
      "`",
      arg,
      "` has no numeric column for the parameter ",
      quoted(absent[1]),
      "."
    )
  }
  draws <- draws[, model$names, drop = FALSE]
  for (j in seq_along(model$names)) {
    check_elements(
      draws[, j],
      !is.finite(draws[, j]) |
        draws[, j] < model$lower[j] |
        draws[, j] > model$upper[j],
      paste0(arg, "[, ", quoted(model$names[j]), "]"),
      "finite and within the bounds"
    )
  }
  draws
}

#' The ball about the mean of the draws that holds the claim's level of them
#' @param draws Numeric matrix with named columns.
#' @param metric `"mahalanobis"`, `"euclidean"`, a function, or `NULL`.
#' @noRd
ball_of_draws <- function(draws, claim, metric) {
  if (!is.function(metric)) {
    metric <- check_metric(metric, c("mahalanobis", "euclidean"))
  }
  center <- colMeans(draws)
  scale <- if (identical(metric, "mahalanobis")) {
    t_component(center, stats::cov(draws), Inf)$root
  }
  claim$draws <- nrow(draws)
  ball <- new_ball(center, NA, metric, claim, scale)
  distances <- ball_metric(ball)$distance(t(draws), center, scale)
  ball$radius <- upper_draw(distances, 1 - claim$level)
  ball
}

bare_credible_set <- function(draws, level, metric) {
  draws <- as_draw_matrix(draws, "fit")
  check_elements(draws, !is.finite(draws), "fit", "finite draws")
  if (nrow(draws) < 2) {
    abort("input", "`fit` must hold at least two draws, a row each.")
  }
  colnames(draws) <- fill_names(colnames(draws), ncol(draws))
  ball_of_draws(draws, credible_claim("the given draws", level), metric)
}
