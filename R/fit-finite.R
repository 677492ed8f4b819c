#' Finitely many candidate distributions
#'
#' Computes the posterior of a prior on finitely many distributions over the
#' same outcomes. Everything is an exact, finite sum.
#'
#' The truth need not be a candidate. The parameter is the vector of the
#' outcomes' probabilities, anywhere in the simplex, and `coef()` gives its
#' posterior mean. If every candidate makes the data impossible, the posterior
#' does not exist (Example 2.2 of Kleijn and Zhao, 2019), and the fit stops.
#'
#' @section Confidence intervals and sets:
#' Intervals contain Clopper and Pearson's, and balls contain those of
#' [fit_multinomial()], so they cover even where the posterior settles on a
#' wrong candidate. `method = "anytime"` gives likelihood ratio sets, as it does
#' there.
#'
#' `confidence_set(method = "theorem")` applies Theorem 4.12 of Kleijn (2021) at
#' each \eqn{\theta}{theta}. Its neighbourhood holds the one candidate with the
#' largest ratio of prior mass to remote-contiguity factor, in the Renyi
#' divergence of order 2. It is kept if that candidate is in the credible set
#' which the theorem asks for. The theorem says nothing against a
#' \eqn{\theta}{theta} far from all candidates, so those are kept.
#'
#' @section Tests:
#' For [bayes_test()], `null` picks a set of candidates: by name, by position,
#' or by a function of a candidate's probabilities. One candidate alone gives a
#' p-value.
#'
#' @param x Observations: a factor, text, or numbers that name outcomes. Or
#'   counts: a table or a named numeric vector.
#' @param candidates A numeric matrix with a row for each distribution, and
#'   columns named by outcome. Or the result of [finite_prior()] or one of its
#'   neighbours.
#' @param prior A numeric vector of the candidates' prior weights, matched by
#'   name if it has names. `NULL` means equal weights, or those that
#'   `candidates` brings.
#' @return `fit_finite()` gives a list of class `credconf_finite` and
#'   `credconf_fit`. `candidate_weights()` gives the posterior, as a named
#'   numeric vector.
#' @references Kleijn, B. J. K. (2021). Frequentist validity of Bayesian limits.
#' *The Annals of Statistics*, 49(1), 182--202. \doi{10.1214/20-AOS1952}
#'
#' Kleijn, B. J. K. and Zhao, Y. Y. (2019). Criteria for posterior consistency
#' and convergence at a rate. *Electronic Journal of Statistics*, 13(2),
#' 4709--4742. \doi{10.1214/19-EJS1633}
#' @examples
#' # Which ratio do Mendel's round and wrinkled peas follow?
#' ratios <- rbind(`1:1` = c(1, 1) / 2, `2:1` = c(2, 1) / 3, `3:1` = c(3, 1) / 4)
#' colnames(ratios) <- c("round", "wrinkled")
#' fit <- fit_finite(c(round = 423, wrinkled = 133), ratios)
#' fit
#' candidate_weights(fit)
#' confint(fit)
#' bayes_test(fit, "3:1")
#' plot(fit)
#' @export
fit_finite <- function(x, candidates, prior = NULL) {
  prior <- if (inherits(prior, "credconf_candidates")) {
    prior
  } else {
    as_finite_prior(candidates, prior)
  }
  candidates <- prior$candidates
  if (!is.matrix(candidates)) {
    abort(
      "input",
      "`candidates` must be probabilities of outcomes, not densities."
    )
  }
  data <- as_counts(
    as_outcomes(x, colnames(candidates)),
    colnames(candidates),
    "colnames(candidates)"
  )
  log_prior <- log(prior$prior)
  log_joint <- log_prior + log_likelihood(data$counts, t(candidates))
  log_predictive <- log_sum_exp(log_joint)
  if (log_predictive == -Inf) {
    abort(
      "no_posterior",
      "Every candidate gives the data probability 0, so the posterior does not exist."
    )
  }
  new_fit(
    "credconf_finite",
    "finite prior",
    counts = data$counts,
    n_missing = data$n_missing,
    candidates = candidates,
    log_prior = log_prior,
    log_posterior = log_joint - log_predictive,
    log_predictive = log_predictive
  )
}

#' Bare numbers are observations if they name outcomes, and otherwise counts
#' @noRd
as_outcomes <- function(x, outcomes) {
  if (
    is.table(x) ||
      !is.numeric(as_vector(x, "x")) ||
      !is.null(names(as_vector(x, "x")))
  ) {
    return(x)
  }
  x <- as_vector(x, "x")
  coded <- encode_values(x)
  text <- label_text(coded$values)
  if (length(x) != length(outcomes)) {
    return(text[coded$codes])
  }
  if (all(text %in% outcomes)) {
    abort(
      "input",
      "`x` could be observations or counts.",
      hint = "Pass `factor(x)` for observations, or name the counts."
    )
  }
  x
}

#' @rdname fit_finite
#' @param fit A fit from `fit_finite()`.
#' @export
candidate_weights <- function(fit) {
  check_class(fit, "fit", "credconf_finite", "a fit from `fit_finite()`")
  stats::setNames(exp(fit$log_posterior), rownames(fit$candidates))
}

#' The least value with at most `tail` of the weight above it
#' @noRd
weighted_upper <- function(value, weight, tail) {
  order <- which(weight > 1e-20 * tail)
  order <- order[order(value[order], decreasing = TRUE)]
  value[order][min(length(order), 1 + sum(cumsum(weight[order]) <= tail))]
}

#' @export
nobs.credconf_finite <- function(object, ...) sum(object$counts)

#' @export
parameter_names.credconf_finite <- function(fit) colnames(fit$candidates)

#' @export
parameter_range.credconf_finite <- function(fit) c(0, 1)

#' @export
refusal.credconf_finite <- function(fit, method) {
  if (method == "calibrated") "the posterior has atoms"
}

#' @export
credible_limits.credconf_finite <- function(fit, rows, alpha) {
  weight <- exp(fit$log_posterior)
  upper <- function(row, side) {
    side * weighted_upper(side * fit$candidates[, row], weight, alpha / 2)
  }
  cbind(vapply(rows, upper, 0, -1), vapply(rows, upper, 0, 1))
}

finite_assumptions <- function(fit) {
  check_whole_counts(fit$counts, "x")
  "independent observations, among the listed outcomes"
}

#' @export
core_limits.credconf_finite <- function(
  fit,
  rows,
  alpha,
  method,
  simultaneous
) {
  assumes <- finite_assumptions(fit)
  if (method == "theorem") {
    abort(
      "unsupported",
      "The theorem's set for a finite prior has no intervals.",
      hint = "Call `confidence_set()`, then `covers()`."
    )
  }
  core <- if (method == "anytime") jeffreys_ratio_limits else clopper_pearson
  list(
    limits = core(fit$counts[rows], nobs(fit) - fit$counts[rows], alpha),
    assumes = assumes
  )
}

#' @export
credible_region.credconf_finite <- function(fit, claim, metric) {
  metric <- check_metric(metric, c("hellinger", "total_variation"))
  center <- coef(fit)
  distances <- metrics[[metric]]$distance(t(fit$candidates), center)
  new_ball(
    center,
    weighted_upper(distances, exp(fit$log_posterior), 1 - claim$level),
    metric,
    claim
  )
}

#' @export
core_region.credconf_finite <- function(fit, credible, ...) {
  list(
    radius = frequency_ball_radius(fit$counts, length(fit$counts), credible),
    assumes = finite_assumptions(fit)
  )
}

#' @export
confidence_region.credconf_finite <- function(fit, claim, metric, method, ...) {
  check_dots_empty(...)
  if (method == "exact") {
    return(NextMethod())
  }
  check_no_metric(metric)
  claim <- confidence_claim(
    claim,
    method,
    paste0(finite_assumptions(fit), "; a prior not tuned on the data")
  )
  if (method == "theorem") {
    return(finite_theorem_set(fit, claim))
  }
  new_ratio_set(
    stats::setNames(fit$counts, parameter_names(fit)),
    fit$log_predictive,
    claim
  )
}

#' @export
draw_posterior.credconf_finite <- function(fit, n_draws, seed, log) {
  refuse_log(log)
  fit$candidates[
    with_seed(
      seed[1] %/% 2,
      sample.int(nrow(fit$candidates), n_draws, TRUE, exp(fit$log_posterior))
    ),
    ,
    drop = FALSE
  ]
}

#' @export
test_null.credconf_finite <- function(fit, null, ...) {
  check_dots_empty(...)
  chosen <- select_candidates(null, fit$candidates, "null")
  odds <- function(log_mass) {
    log_sum_exp(c(-Inf, log_mass[chosen])) -
      log_sum_exp(c(-Inf, log_mass[-chosen]))
  }
  if (!is.finite(odds(fit$log_prior))) {
    abort(
      "input",
      "`null` must pick some of the candidates that the prior allows, but not all."
    )
  }
  log_factor <- odds(fit$log_posterior) - odds(fit$log_prior)
  simple <- length(chosen) == 1 && !is_weighted(fit)
  new_test(
    fit,
    paste(
      "the truth is",
      toString(
        listed(quoted(rownames(fit$candidates)[chosen]), "or"),
        width = 60
      )
    ),
    log_factor,
    "independent observations; a prior not tuned on the data",
    p_value = if (simple) min(1, exp(log_factor)) else NA_real_,
    basis = if (simple) {
      "valid at any stopping time"
    } else {
      "as that needs one candidate and whole counts"
    }
  )
}

#' @export
fit_fields.credconf_finite <- function(fit, detail) {
  best <- utils::head(sort(candidate_weights(fit), decreasing = TRUE), 3)
  c(
    Data = paste0(
      format_total(fit$counts, "observation"),
      " of ",
      count_of(length(fit$counts), "outcome"),
      format_left_out(c(missing = fit$n_missing))
    ),
    Prior = count_of(nrow(fit$candidates), "candidate"),
    Leading = toString(paste0(
      quoted(names(best)),
      " (",
      format_number(best),
      ")"
    ))
  )
}

#' @export
fit_figures.credconf_finite <- function(fit) {
  list(
    n_missing = fit$n_missing,
    n_candidates = nrow(fit$candidates),
    log_predictive = fit$log_predictive
  )
}

#' @export
parameter_table.credconf_finite <- function(fit, rows) {
  weight <- exp(fit$log_posterior)
  values <- t(unname(fit$candidates[, rows, drop = FALSE]))
  mean <- drop(values %*% weight)
  list2DF(list(
    observed = fit$counts[rows] / nobs(fit),
    estimate = mean,
    std.error = sqrt(drop((values - mean)^2 %*% weight))
  ))
}

#' @export
ranking.credconf_finite <- function(fit) {
  list(score = unname(coef(fit)), name = "probability", size = "probability")
}
