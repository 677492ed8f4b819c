# How sparse means meet the contract of contract.R. The ball is in
# sparse-ball.R.

#' @export
nobs.credconf_sparse_means <- function(object, ...) object$n_used

#' @export
family_size.credconf_sparse_means <- function(fit) fit$n_used

#' @export
parameter_names.credconf_sparse_means <- function(fit) {
  if (is.null(fit$labels)) fill_names(NULL, length(fit$x)) else fit$labels
}

#' @export
credible_limits.credconf_sparse_means <- function(fit, rows, alpha) {
  tails <- c(alpha / 2, 1 - alpha / 2)
  sparse_quantiles(sparse_rows(fit, rows), tails, rev(tails))
}

#' @export
core_limits.credconf_sparse_means <- function(
  fit,
  rows,
  alpha,
  method,
  simultaneous
) {
  list(
    limits = .Call(
      C_pratt_intervals,
      sparse_rows(fit, rows),
      alpha,
      core_context("Enlarging")
    ),
    assumes = "normal errors with the given standard errors; any dependence"
  )
}

#' @export
refusal.credconf_sparse_means <- function(fit, method) {
  switch(
    method,
    anytime = "each mean is observed once, so there is no stopping time",
    calibrated = "the posterior has an atom at 0, and calibrating it covers far too rarely",
    NextMethod()
  )
}

#' @export
draw_posterior.credconf_sparse_means <- function(fit, n_draws, seed, log) {
  refuse_log(log)
  context <- core_context("Drawing")
  .Call(
    C_sparse_sample,
    fit,
    slab_moments(fit)$log_factor,
    size_log_prior(fit$size, fit$n_used),
    size_urn(fit$size),
    n_draws,
    seed,
    context
  )
}

#' @export
test_null.credconf_sparse_means <- function(fit, null, ...) {
  check_dots_empty(...)
  is_zero <- is.numeric(null) &&
    length(null) %in% c(1, length(fit$x)) &&
    isTRUE(all(null == 0))
  if (!is.null(null) && !is_zero) {
    abort_argument(
      null,
      "null",
      "0, for no signal at all",
      hint = "To test other values, subtract them from `x` before you fit."
    )
  }
  log_prior <- size_log_prior(fit$size, fit$n_used)
  log_prior[1] <- -Inf
  log_total <- log_sum_exp(log_prior)
  if (log_total == -Inf) {
    abort(
      "input",
      "The size prior allows no signal, so there is no alternative to test against."
    )
  }
  log_evidence <- .Call(
    C_size_log_evidence,
    slab_moments(fit)$log_factor,
    log_prior,
    core_context("Weighing the alternative")
  )
  new_test(
    fit,
    "no signal at all",
    log_total - log_evidence,
    "independent normal errors with the given standard errors; a prior not tuned on the data"
  )
}

#' @export
fit_fields.credconf_sparse_means <- function(fit, detail) {
  left_out <- c(
    missing = length(fit$missing),
    `with an infinite standard error` = length(fit$uninformed)
  )
  c(
    Data = paste0(
      count_of(fit$n_used, "estimate"),
      ", standard error ",
      format_range(usable(fit$se, fit)),
      format_left_out(left_out)
    ),
    Prior = paste0(format(fit$size), "; ", format(fit$slab)),
    Signals = paste0(
      format(
        fit$expected_signals,
        digits = 3,
        big.mark = ",",
        decimal.mark = "."
      ),
      " expected",
      if (detail) paste0(" (95% credible: ", signal_range(fit), ")"),
      "; ",
      format_count(sum(usable(fit$inclusion, fit) > 0.5)),
      " with inclusion probability above 1/2"
    )
  )
}

signal_range <- function(fit) {
  cumulative <- cumsum(unname(signal_count(fit)))
  paste(
    format_count(findInterval(c(0.025, 0.975), cumulative, left.open = TRUE)),
    collapse = " to "
  )
}

#' @export
fit_figures.credconf_sparse_means <- function(fit) {
  list(n_missing = length(fit$missing), expected_signals = fit$expected_signals)
}

#' @export
parameter_table.credconf_sparse_means <- function(fit, rows) {
  data <- sparse_rows(fit, rows)
  slab <- slab_moments(data, higher = TRUE)
  p <- data$inclusion
  sd <- data$se *
    sqrt(p * slab$variance + (sqrt(p * (1 - p)) * slab$mean / data$se)^2)
  uninformed <- which(data$se == Inf & p >= 0)
  prior_sd <- slab_families[[fit$slab$family]]$sd * slab_width(fit$slab)
  sd[uninformed] <- ifelse(p[uninformed] > 0, sqrt(p[uninformed]) * prior_sd, 0)
  list2DF(list(
    observed = data$x,
    estimate = take(fit$mean, rows),
    std.error = sd,
    inclusion = p
  ))
}

#' @export
ranking.credconf_sparse_means <- function(fit) {
  list(score = fit$x / fit$se, name = "z-score", size = "absolute z-score")
}
