#' An unknown distribution
#'
#' Computes the posterior of the distribution of a sample, under a Dirichlet
#' process or a Polya tree.
#'
#' @section Model and prior:
#' The observations are independent, with a distribution function \eqn{F} about
#' which nothing is assumed: it may have atoms or heavy tails. See
#' [dirichlet_process()] for the priors, and Example B.24 of Kleijn (2021). The
#' proofs below do not involve the prior, so it may be tuned on the data.
#'
#' @section Quantities:
#' `coef()`, the interval verbs, [sample_posterior()] and
#' [tidy()][tidy.credconf_fit] treat the quartiles, unless you ask for others:
#'
#' | `of` | `at` | The confidence interval contains |
#' |---|---|---|
#' | `"cdf"` | Points | Clopper and Pearson's |
#' | `"cells"` | Increasing cut points | The same, for each cell `(a, b]` |
#' | `"quantile"` | Probabilities | Two order statistics |
#' | `"mean"` | | The means that no mixture of bets rejects |
#'
#' `coef()` gives each quantity of the posterior mean distribution. Choose `at`
#' without looking at the data, or use the band.
#'
#' No confidence interval for the mean exists without a bounded `support`. With
#' the data scaled to \eqn{y} in \eqn{[0, 1]}, a fixed mixture over
#' \eqn{\beta}{b} of \eqn{\prod (1 + \beta (y_i - \mu))}{prod(1 + b (y - mu))}
#' has mean 1 if the mean is \eqn{\mu}{mu}, and \eqn{\mu}{mu} is kept while it
#' is below 1 / (1 - `level`). `method = "anytime"` mixes the bets without
#' regard to \eqn{n}, so that you may stop when you like.
#'
#' Credible intervals are exact for the Dirichlet process, except for the mean.
#' The others come from draws. Draws of the mean replace the base distribution
#' by its mean within each of 256 cells, or within each last cell of a tree.
#'
#' @section Bands:
#' [confidence_set()] bounds \eqn{F} at each order statistic by Beta quantiles.
#' Up to 10,000 observations, their common level is the one at which all hold
#' together with probability `level`, by an exact recursion. Beyond, a
#' martingale bound takes over, which is about 7% wider. Ties only raise the
#' coverage.
#'
#' Under a Dirichlet process the same bounds give a credible band. At the
#' default concentration the two bands are one, and nothing is added.
#'
#' @section Tests:
#' [bayes_test()] uses its own finite Polya tree, whatever the fit's prior.
#' Against a stated distribution, each split is centred on that distribution,
#' which may be discrete. For two samples the tree splits the pooled ranks, and
#' the p-value comes from permutations.
#'
#' @param x A numeric vector of at most 1e8 finite values, or a matrix or data
#'   frame with one column of them. `NA` is counted and left out.
#' @param prior From [dirichlet_process()] or [polya_tree()].
#' @param support Two numbers, known without the data, between which every
#'   observation must lie. Either may be infinite. `NULL` means both.
#' @return A list of class `credconf_distribution` and `credconf_fit`. Besides
#'   the verbs above, it has [predict()][predict.credconf_distribution] and
#'   [plot()][plot.credconf_distribution] methods.
#' @inherit credconf-package references
#' @seealso `vignette("distribution")`
#' @examples
#' fit <- fit_distribution(precip, support = c(0, 100))
#' fit
#' confint(fit)
#' confint(fit, of = "cdf", at = c(20, 40))
#' confint(fit, of = "mean")
#' plot(fit)
#' @export
fit_distribution <- function(x, prior = dirichlet_process(), support = NULL) {
  check_class(
    prior,
    "prior",
    "credconf_process",
    "made by `dirichlet_process()` or `polya_tree()`"
  )
  support <- as_support(support)
  sample <- as_sample(x, "x", support)
  base <- if (is.null(prior$base)) {
    default_base(sample$sorted, support)
  } else {
    prior$base
  }
  prior$base <- truncate_base(base, support)
  fit <- new_fit(
    c(paste0("credconf_", prior$family), "credconf_distribution"),
    "distribution",
    sorted = sample$sorted,
    n_missing = sample$n_missing,
    support = support,
    prior = prior,
    seed = summary_seed
  )
  if (prior$family == "polya_tree") {
    check_tree_base(fit)
    fit$prior$depth <- c(prior$depth, ceiling(log2(nobs(fit)) / 2) + 1)[1]
  }
  fit
}

as_support <- function(support) {
  if (is.null(support)) {
    return(c(-Inf, Inf))
  }
  if (
    !is.numeric(support) ||
      length(support) != 2 ||
      !isTRUE(support[1] < support[2])
  ) {
    abort_argument(support, "support", "two increasing numbers")
  }
  as.double(support)
}

#' @return List of the `sorted` values and of `n_missing`.
#' @noRd
as_sample <- function(x, arg, support = c(-Inf, Inf)) {
  check_length(x, arg)
  x <- unname(as_numbers(x, arg))
  sorted <- sort_numbers(x)
  if (length(sorted) == 0) {
    abort(
      "input",
      "`",
      arg,
      "` must hold at least one value that is not missing."
    )
  }
  ends <- sorted[c(1, length(sorted))]
  if (!all(abs(ends) < 1e299) || ends[1] < support[1] || ends[2] > support[2]) {
    check_elements(x, abs(x) >= 1e299, arg, "finite, and below 1e299 in size")
    check_elements(x, x < support[1] | x > support[2], arg, "within `support`")
  }
  list(sorted = sorted, n_missing = length(x) - length(sorted))
}

#' The observations at or below each of `at`
#' @noRd
count_below <- function(fit, at) as.double(findInterval(at, fit$sorted))

# What each prior supplies. `at` and `p` are numeric vectors.

#' The posterior mean of the distribution function, and its inverse
#' @noRd
mean_cdf <- function(fit, at) UseMethod("mean_cdf")

mean_quantile <- function(fit, p) UseMethod("mean_quantile")

mean_density <- function(fit, at) UseMethod("mean_density")

#' @export
mean_density.credconf_distribution <- function(fit, at) {
  abort(
    "unsupported",
    "A Dirichlet process has no density.",
    hint = "Fit with `prior = polya_tree()`."
  )
}

#' @param at Increasing and finite.
#' @return List of a `law`, and the `terms` for its "cdf" summary at `at`.
#' @noRd
cdf_law <- function(fit, at) UseMethod("cdf_law")

#' @param pooled Flag: whether close observations may be merged, for speed.
#' @return List of a `law`, the `terms` for its "mean" summary, and the cells'
#'   mean `probability`.
#' @noRd
mean_law <- function(fit, pooled) UseMethod("mean_law")

#' @param p Increasing.
#' @return Numeric matrix with a row for each draw.
#' @noRd
draw_quantiles <- function(fit, p, n_draws, seed) UseMethod("draw_quantiles")

#' @return Numeric matrix: `n` observations from each of `n_draws` draws.
#' @noRd
draw_samples <- function(fit, n, n_draws) UseMethod("draw_samples")

#' @return A credible band.
#' @noRd
credible_band <- function(fit, claim) UseMethod("credible_band")

#' @export
nobs.credconf_distribution <- function(object, ...) length(object$sorted)

#' @export
refusal.credconf_distribution <- function(fit, method) {
  if (method == "anytime") "only a bounded mean has it" else NextMethod()
}

#' @export
fit_fields.credconf_distribution <- function(fit, detail) {
  c(
    Data = paste0(
      count_of(nobs(fit), "observation"),
      ", ",
      format_range(fit$sorted[c(1, nobs(fit))]),
      format_left_out(c(missing = fit$n_missing))
    ),
    Support = if (any(is.finite(fit$support))) format_range(fit$support),
    Prior = format(fit$prior)
  )
}

#' @export
fit_figures.credconf_distribution <- function(fit) {
  list(n_missing = fit$n_missing, concentration = fit$prior$concentration)
}

#' @export
ranking.credconf_distribution <- function(fit) {
  list(score = 1:3, name = "level", size = "level")
}

#' Predict new observations from a distribution
#'
#' @param object A fit from [fit_distribution()].
#' @param newdata A numeric vector of values or, for quantiles, of
#'   probabilities.
#' @param type A string: `"cdf"`, `"quantile"` or, for a Polya tree or a
#'   mixture, `"density"`.
#' @param nsim A whole number of samples, which hold at most 1e9 values in all.
#' @param seed A whole number for [set.seed()], or `NULL` to go on from the
#'   generator's state. After a seed, that state is restored.
#' @param n A whole number: the size of each sample.
#' @param ... Must be empty.
#' @return `predict()` gives a numeric vector: the law of one new observation,
#'   which is the posterior mean distribution. `simulate()` gives a data frame
#'   with a column for each sample. Each comes from its own draw of the
#'   distribution.
#' @examples
#' fit <- fit_distribution(faithful$waiting, polya_tree())
#' predict(fit, c(60, 70, 80))
#' predict(fit, c(60, 70, 80), type = "density")
#' simulate(fit, 2, seed = 1, n = 5)
#' @export
predict.credconf_distribution <- function(object, newdata, type = "cdf", ...) {
  check_fit(object, "object")
  check_dots_empty(...)
  type <- check_choice(type, "type", c("cdf", "quantile", "density"))
  values <- as_numbers(if (!missing(newdata)) newdata, "newdata")
  if (type == "quantile") {
    check_open_probabilities(values, "newdata")
  }
  known <- !is.na(values)
  evaluate <- switch(
    type,
    cdf = mean_cdf,
    quantile = mean_quantile,
    density = mean_density
  )
  values[known] <- evaluate(object, unname(values[known]))
  values
}

check_open_probabilities <- function(p, arg) {
  check_elements(p, p <= 0 | p >= 1, arg, "strictly between 0 and 1")
}

#' @rdname predict.credconf_distribution
#' @export
simulate.credconf_distribution <- function(
  object,
  nsim = 1,
  seed = NULL,
  n = nobs(object),
  ...
) {
  check_dots_empty(...)
  simulation(object, nsim, seed, n, function(nsim, n) {
    as.data.frame(draw_samples(object, n, nsim))
  })
}
