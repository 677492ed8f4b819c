#' Watch remote contiguity
#'
#' Simulates the likelihood ratio of the *local prior predictive* law to the
#' truth, for data from the truth. That law draws a parameter from the prior
#' within a neighbourhood of the truth, and then the data.
#'
#' If the ratio rarely falls far below \eqn{a_n}{a[n]}, then what has a
#' probability much below \eqn{a_n}{a[n]} under the local law is also rare under
#' the truth (Lemma 3.3 (ii) of Kleijn, 2021). The ratio's lower decile shows
#' such a rate. It is described by the better of two lines, in \eqn{n} and in
#' \eqn{\log n}{log(n)}. A simulation can suggest a rate, but never verify one.
#'
#' @inheritParams prior_mass
#' @inheritParams contraction
#' @param radius A number, a numeric vector with one for each of `n`, or a
#'   vectorised function of `n`.
#' @param simulate For a [bayes_model()], a function of `truth` and a sample size
#'   that gives data. Other priors draw independent observations from `truth`.
#' @return A [table][print.credconf_table] with a row for each of `n`:
#'   * `radius`, and the `log_mass` that the prior gives the neighbourhood;
#'   * `lower`, `median` and `upper`: the 10%, 50% and 90% points of the log
#'     ratio, whose values are the columns of the attribute `log_ratio`;
#'   * `zero`: the share of the ratios that are 0.
#'
#'   Its `coef()` is named `exponential` for a rate \eqn{\exp(-c n)}{exp(-c n)},
#'   and `power` for \eqn{n^{-c}}{n^-c}. It is `NULL` if no rate shows.
#' @inherit fit_finite references
#' @seealso `vignette("concentration")`
#' @examples
#' set.seed(1)
#' fair <- c(0.5, 0.5)
#' remote_contiguity(fair, rbind(c(0.55, 0.45)), radius = 0.01, n = 1:4 * 2000)
#' plot(remote_contiguity(fair, prior = 1, radius = 0.01, n = 10^(2:5)))
#' @export
remote_contiguity <- function(
  truth,
  prior,
  radius,
  n,
  type = "kl",
  order = NULL,
  simulate = NULL,
  n_replicates = 200
) {
  n <- as_sizes(n)
  radius <- as_grid(
    if (is.function(radius)) radius(n) else radius,
    "radius",
    1e-12,
    Inf
  )
  if (length(radius) > 1) {
    as_point(radius, seq_along(n), "radius", noun = "sample size")
  }
  radius <- rep_len(radius, length(n))
  n_replicates <- check_number(
    n_replicates,
    "n_replicates",
    20,
    1e5,
    whole = TRUE
  )
  family <- as_neighbourhoods(truth, prior, type, order)
  if (inherits(family, "model_neighbourhoods")) {
    family$simulate <- check_function(simulate, "simulate")
  } else if (!is.null(simulate)) {
    abort("input", "`simulate` is only for a `bayes_model()`.")
  }
  locals <- local_priors(family, unique(radius))[match(radius, unique(radius))]
  log_mass <- pmin(vapply(locals, `[[`, 0, "log"), 0)
  check_elements(
    radius,
    log_mass == -Inf,
    "radius",
    "large enough to hold some prior mass"
  )
  if (inherits(family, "finite_neighbourhoods")) {
    family$cells <- shared_cells(family$laws)
  }
  log_ratio <- mapply(
    function(local, radius, n) {
      log_ratios(family, c(local, radius = radius), n, n_replicates)
    },
    locals,
    radius,
    n
  )
  points <- apply(
    log_ratio,
    2,
    stats::quantile,
    c(0.1, 0.5, 0.9),
    type = 1,
    names = FALSE
  )
  rate <- contiguity_rate(n, points[1, ])
  table <- new_table(
    data.frame(
      n,
      radius,
      log_mass,
      lower = points[1, ],
      median = points[2, ],
      upper = points[3, ],
      zero = colMeans(log_ratio == -Inf)
    ),
    "likelihood ratio, simulated",
    c(
      family$fields,
      Simulated = paste0(
        count_of(n_replicates, "sample"),
        " of each size; ",
        simulated_note
      ),
      Rate = rate$text
    ),
    c(`Lower decile` = "lower", Median = "median", `Upper decile` = "upper"),
    list(
      xlab = "Sample size",
      ylab = "Log ratio, local law to truth",
      log = if (max(n) > 30 * min(n)) "x" else ""
    ),
    rate$coef
  )
  structure(table, log_ratio = log_ratio)
}

#' @param lower Numeric vector: a low quantile of the log ratio at each of `n`.
#' @return List of a `text`, and of the `coef` if a rate shows.
#' @noRd
contiguity_rate <- function(n, lower) {
  if (lower[which.max(n)] == -Inf) {
    return(list(
      text = "none shows: the ratio is often 0, so the truth does what the local law rules out"
    ))
  }
  n <- n[lower > -Inf]
  lower <- lower[lower > -Inf]
  if (length(unique(n)) < 3) {
    return(list(text = "it takes three sample sizes to show one"))
  }
  lines <- list(
    exponential = stats::lm.fit(cbind(1, n), lower),
    power = stats::lm.fit(cbind(1, log(n)), lower)
  )
  best <- which.min(vapply(lines, function(line) sum(line$residuals^2), 0))
  rate <- -lines[[best]]$coefficients[[2]]
  if (rate <= 0 || diff(range(lines[[best]]$fitted.values)) < 1) {
    return(list(
      text = "the ratio hardly falls, as under plain contiguity",
      coef = c(power = 0)
    ))
  }
  list(
    text = paste(
      "the ratio falls like",
      sprintf(c("exp(-%s n)", "n^-%s")[best], format_number(rate))
    ),
    coef = stats::setNames(rate, names(best))
  )
}

#' @param local One of `local_priors()`, with its `radius`.
#' @return Numeric vector: the log ratio in each of `times` samples of size `n`.
#' @noRd
log_ratios <- function(family, local, n, times) UseMethod("log_ratios")

#' @param likelihoods Numeric matrix of log likelihoods with a row for each
#'   sample: that of the truth, then those of the points.
#' @return List of numeric vectors: each sample's `log` ratio, and the effective
#'   number of points behind it, its `size`.
#' @noRd
local_ratios <- function(likelihoods, local) {
  terms <- likelihoods[, -1, drop = FALSE] - likelihoods[, 1]
  log_weight <- local$log_weight - log_sum_exp(local$log_weight)
  log_ratio <- mixture_likelihood(terms, log_weight)
  list(
    log = log_ratio,
    size = exp(2 * log_ratio - mixture_likelihood(2 * terms, 2 * log_weight))
  )
}

#' @export
log_ratios.finite_neighbourhoods <- function(family, local, n, times) {
  cells <- cbind(
    family$cells$truth,
    family$cells$prior[, c(local$points), drop = FALSE]
  )
  local_ratios(
    sample_likelihoods(draw_counts(family$cells$truth, times, n), cells),
    local
  )$log
}

# Where the likelihood is too sharp for the points, Bayes's rule gives the local
# law: the prior predictive, times the neighbourhood's posterior over its prior.
#' @export
log_ratios.dirichlet_neighbourhoods <- function(family, local, n, times) {
  counts <- draw_counts(family$truth, times, n)
  likelihoods <- sample_likelihoods(counts, cbind(family$truth, local$points))
  ratios <- local_ratios(likelihoods, local)
  for (i in which(ratios$size < 25)) {
    posterior <- replace(family, "shape", list(family$shape + counts[, i]))
    ratios$log[i] <- dirichlet_log_predictive(counts[, i], family$shape) -
      likelihoods[i, 1] +
      dirichlet_mass(local$radius, posterior, rough = TRUE)$log -
      local$log
  }
  ratios$log
}

#' @export
log_ratios.model_neighbourhoods <- function(family, local, n, times) {
  theta <- cbind(family$truth, local$points)
  likelihoods <- all_replicates(
    times,
    "Simulating",
    function(i, model, simulate, truth) {
      likelihood_of(model, simulate(truth, n))(theta)
    },
    model = family$model,
    simulate = family$simulate,
    truth = family$truth
  )
  if (any(likelihoods[1, ] == -Inf)) {
    abort("model", "`simulate` gives data that are impossible under `truth`.")
  }
  ratios <- local_ratios(t(likelihoods), local)
  if (isTRUE(stats::median(ratios$size, na.rm = TRUE) < 5)) {
    abort(
      "numerical",
      "At n = ",
      format_count(n),
      " the likelihood is too sharp to be averaged over this neighbourhood.",
      hint = "Let `radius` shrink as `n` grows."
    )
  }
  ratios$log
}
