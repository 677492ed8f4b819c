#' Fit your own model, with draws from any sampler
#'
#' Gives a [bayes_model()] proved confidence sets, whether its posterior was
#' sampled here, by Stan, or by a rough approximation.
#'
#' @section The confidence set:
#' With the likelihood \eqn{p_\theta}{p(theta)} and the prior predictive density
#' \eqn{m}, [confidence_set()] keeps each \eqn{\theta}{theta} with
#' \deqn{p_\theta(x) \ge (1 - \mathrm{level}) \, m(x).}{p(x | theta) >= (1 - level) m(x).}
#' Under \eqn{\theta}{theta}, \eqn{m / p_\theta}{m / p(theta)} has a mean of at
#' most 1, so Markov's inequality gives coverage. In place of \eqn{m} stands an
#' unbiased estimate, from fresh draws of a mixture that was fitted to the
#' posterior draws. Poor draws can widen the set, but never break it. The
#' threshold is lowered, if need be, until the set holds `level` of the draws.
#' [covers()] is exact.
#'
#' @section Confidence intervals:
#' [confint()][confint.credconf_fit] gives the range of each parameter over that
#' set, or of `of`, a function of `theta` that gives a numeric vector. The true
#' ranges cover all at once. But an optimiser finds their ends, starting from
#' the draws, and may stop short unless the log likelihood is concave. So the
#' result says that its ends are numerical.
#'
#' With `simulate`, there are two more methods. Both take seconds.
#' * `"minimal"`, for one parameter, is much shorter. It keeps a value if, in
#'   data simulated under it, the credible interval lies at least as far from it
#'   more often than 1 - `level`. One quadrature gives the credible interval for
#'   real and simulated data alike. That test is exact at each value; the ends
#'   come from a search.
#' * `"calibrated"` has no proof. It refits data simulated under posterior
#'   draws, and widens the credible interval or ball until it covers `level` of
#'   those. It runs on your `future::plan()`. Refits use `draws` if that is a
#'   function.
#'
#' @section The sampler:
#' Without `draws`, adaptive sequential Monte Carlo moves particles from the
#' prior to the posterior. It copes with several modes, and with a likelihood
#' that is 0 in places. If a mixture of t laws then fits well, 16,000 importance
#' draws are resampled to 8,000. Otherwise two larger runs are made, and the fit
#' stops unless they agree. Any sampler can miss a mode that holds next to no
#' prior mass.
#'
#' [sample_posterior()] picks among the fit's draws, with replacement only if
#' you ask for more than there are. [bayes_test()] takes as `null` a function of
#' `theta` that gives `TRUE` or `FALSE`, and weighs that subset against the rest
#' (Definition 4.7 of Kleijn, 2021). It integrates both, so it does not rely on
#' your draws.
#'
#' @param model From [bayes_model()].
#' @param data Anything that the model's functions take.
#' @param draws At least 20 posterior draws, with a column named for each
#'   parameter: a numeric matrix, a data frame, a coda `mcmc` or `mcmc.list`, or
#'   anything from the posterior package. Or a function of the data that gives
#'   such draws. `NULL` runs the package's sampler.
#' @return A list of class `credconf_model` and `credconf_fit`. It holds the
#'   model's functions and the data.
#' @inherit credconf-package references
#' @seealso [audit_coverage()]; `vignette("own-model")`
#' @examples
#' poisson <- bayes_model(
#'   log_likelihood = function(theta, data) sum(dpois(data, theta, log = TRUE)),
#'   log_prior = function(theta) dexp(theta, 0.2, log = TRUE),
#'   sample_prior = function(n) cbind(rate = rexp(n, 0.2)),
#'   lower = 0
#' )
#' set.seed(1)
#' fit <- fit_model(poisson, c(discoveries))
#' fit
#' covers(confidence_set(fit), 3)
#' confint(fit, of = function(theta) c(none = exp(-theta[["rate"]])))
#' bayes_test(fit, null = function(theta) theta[["rate"]] < 2)
#' @export
fit_model <- function(model, data, draws = NULL) {
  check_class(model, "model", "credconf_bayes_model", "made by `bayes_model()`")
  check_format(model$format, "model")
  target <- new_target(model, likelihood_of(model, data))
  found <- if (is.null(draws)) {
    sample_model(model, target)
  } else {
    adopt_draws(model, target, data, draws)
  }
  if (is.null(found$draws)) {
    found$draws <- `colnames<-`(
      t(to_bounded(model, found$sample$points)),
      model$names
    )
  }
  fresh <- found$integral$sample
  new_fit(
    "credconf_model",
    "your own model",
    definition = model,
    data = data,
    draws = found$draws,
    log_likelihood = found$sample$log_likelihood,
    refit = if (is.function(draws)) draws,
    diagnostics = found$diagnostics,
    log_predictive = found$integral[c("log", "se")],
    proposal = found$integral$proposal,
    starts = sample_columns(
      fresh,
      utils::head(sample(seq_along(fresh$log_weight)), 3000)
    ),
    seed = sample.int(.Machine$integer.max, 1)
  )
}

adopt_draws <- function(model, target, data, draws) {
  draws <- as_model_draws(
    if (is.function(draws)) draws(data) else draws,
    model,
    "draws"
  )
  if (nrow(draws) < 20) {
    abort("input", "`draws` must have at least 20 rows, not ", nrow(draws), ".")
  }
  theta <- t(unname(draws))
  sample <- list(
    log_likelihood = values_where(
      is_interior(model, theta),
      theta,
      likelihood_of(model, data)
    )
  )
  integral <- target_integral(model, target, to_free(model, theta), 8000)
  if (integral$se > 0.3) {
    # Draws this poor would make the set needlessly wide. This also tells
    # whether the posterior exists.
    scout <- smc_from_prior(model, target, 500, 1)
    integral <- target_integral(model, target, scout$points, 8000)
  }
  list(
    draws = draws,
    sample = sample,
    integral = integral,
    diagnostics = list(sampler = "given", n_steps = NA_real_, ess = NA_real_)
  )
}

#' @export
nobs.credconf_model <- function(object, ...) {
  if (is.atomic(object$data) || is.data.frame(object$data)) {
    NROW(object$data)
  } else {
    NA_integer_
  }
}

#' @export
parameter_names.credconf_model <- function(fit) fit$definition$names

#' @export
default_quantity.credconf_model <- function(fit) {
  model_quantity(fit, NULL, fit$draws)
}

#' @export
derived_quantity.credconf_model <- function(fit, of, at) {
  check_no_at(at, "function")
  values <- function_values(check_function(of, "of"), fit$draws)
  check_elements(values, !is.finite(values), "of(theta)", "finite at each draw")
  model_quantity(fit, of, values)
}

#' @param of Function of `theta`, or `NULL` for the parameters themselves.
#' @param draws Numeric matrix with named columns.
#' @return Numeric matrix with a row for each draw, and named columns.
#' @noRd
function_values <- function(of, draws) {
  if (is.null(of)) {
    return(draws)
  }
  at <- function(i) of(stats::setNames(draws[i, ], colnames(draws)))
  first <- at(1)
  if (!is.numeric(first) || length(first) == 0) {
    abort_argument(first, "of(theta)", "a numeric vector")
  }
  values <- t(matrix(
    vapply(seq_len(nrow(draws)), at, as.double(first)),
    length(first)
  ))
  # A name that arithmetic carried over from `theta` would mislead.
  own_names <- !is.null(names(first)) &&
    !(length(first) == 1 && names(first) %in% colnames(draws))
  `colnames<-`(
    values,
    if (own_names) {
      fill_names(names(first), length(first))
    } else if (length(first) == 1) {
      "value"
    } else {
      seq_along(first)
    }
  )
}

model_quantity <- function(fit, of, values) {
  quantity <- new_quantity(
    "credconf_model_values",
    fit,
    "",
    colnames(values),
    c(-Inf, Inf),
    of = of,
    values = values
  )
  quantity$model <- fit$model
  quantity
}

#' @export
credible_limits.credconf_model_values <- function(fit, rows, alpha) {
  simulated_limits(fit$values[, rows, drop = FALSE], alpha)
}

#' @export
draw_posterior.credconf_model_values <- function(fit, n_draws, seed, log) {
  refuse_log(log)
  pick_rows(fit$values, n_draws, seed)
}

#' @export
parameter_table.credconf_model_values <- function(fit, rows) {
  values <- unname(fit$values[, rows, drop = FALSE])
  list2DF(list(
    estimate = colMeans(values),
    std.error = as.double(apply(values, 2, stats::sd))
  ))
}

#' @export
ranking.credconf_model <- function(fit) {
  table <- parameter_table(default_quantity(fit), seq_len(ncol(fit$draws)))
  list(
    score = table$estimate / (table$std.error + 1e-300),
    name = "mean over sd",
    size = "mean relative to their sd"
  )
}

#' @export
refusal.credconf_model <- function(fit, method) {
  if (
    method %in% c("minimal", "calibrated") && is.null(fit$definition$simulate)
  ) {
    return("it needs the model's `simulate` function")
  }
  switch(
    method,
    anytime = "an estimated prior predictive gives coverage at a fixed sample size only",
    theorem = "the constants of Theorem 4.12 are not known for it"
  )
}

model_assumptions <- "the model is right; a prior not tuned on the data"

#' @export
core_limits.credconf_model_values <- function(
  fit,
  rows,
  alpha,
  method,
  simultaneous
) {
  # The ranges over one set hold together, so they share nothing.
  whole_alpha <- alpha * if (simultaneous) family_size(fit) else 1
  with_seed(
    fit$fit$seed,
    switch(
      method,
      exact = list(
        limits = projected_limits(fit, rows, whole_alpha),
        assumes = model_assumptions,
        numerical = TRUE
      ),
      minimal = list(
        limits = minimal_limits(fit, alpha)[rows, , drop = FALSE],
        assumes = "the model is right",
        numerical = TRUE
      ),
      calibrated = list(
        limits = calibrated_limits(fit, rows, alpha),
        assumes = calibration_assumptions(fit$fit)
      )
    )
  )
}

#' @export
credible_region.credconf_model <- function(fit, claim, metric) {
  ball_of_draws(fit$draws, claim, metric)
}

#' @export
confidence_region.credconf_model <- function(fit, claim, metric, method, ...) {
  check_dots_empty(...)
  if (method == "calibrated") {
    return(with_seed(fit$seed, calibrated_ball(fit, claim, metric)))
  }
  if (method == "minimal") {
    abort(
      "unsupported",
      "`method = \"minimal\"` gives an interval.",
      hint = "Call `confint()`."
    )
  }
  check_no_metric(metric)
  structure(
    list(
      definition = fit$definition,
      data = fit$data,
      log_threshold = ratio_threshold(fit, 1 - claim$level),
      depth = max(fit$log_likelihood, fit$starts$log_likelihood) -
        ratio_threshold(fit, 1 - claim$level),
      claim = confidence_claim(claim, method, model_assumptions)
    ),
    class = c("credconf_likelihood_set", "credconf_ratio_set", "credconf_set")
  )
}

ratio_threshold <- function(fit, alpha) {
  min(
    log(alpha) + fit$log_predictive$log,
    -upper_draw(-fit$log_likelihood, alpha)
  )
}

#' @export
covers.credconf_likelihood_set <- function(set, theta, ...) {
  check_dots_empty(...)
  model <- set$definition
  theta <- as_point(theta, model$names, "theta")
  all(is.finite(theta) & theta >= model$lower & theta <= model$upper) &&
    likelihood_of(model, set$data)(cbind(theta)) >= set$log_threshold
}

#' @export
fit_fields.credconf_model <- function(fit, detail) {
  run <- fit$diagnostics
  c(
    Data = if (!is.na(nobs(fit))) count_of(nobs(fit), "observation"),
    Draws = paste0(
      format_count(nrow(fit$draws)),
      ", ",
      if (!is.na(run$n_steps)) {
        paste0(
          "by sequential Monte Carlo in ",
          count_of(run$n_steps, "step"),
          ", "
        )
      },
      run$sampler,
      if (!is.na(run$ess)) paste0("; effective size ", format_count(run$ess))
    ),
    Evidence = sprintf(
      "log prior predictive %.2f, standard error %.3f",
      fit$log_predictive$log,
      fit$log_predictive$se
    )
  )
}

#' @export
fit_figures.credconf_model <- function(fit) {
  list(
    n_draws = nrow(fit$draws),
    ess = fit$diagnostics$ess,
    log_predictive = fit$log_predictive$log,
    log_predictive_se = fit$log_predictive$se
  )
}
