#' Counts in categories
#'
#' Computes the Dirichlet posterior of the probabilities of some categories.
#'
#' @section Model and prior:
#' The \eqn{n} observations fall independently into \eqn{K} categories, with the
#' probabilities \eqn{p}. With the counts \eqn{x} and the shapes \eqn{a} of
#' `prior`,
#' \deqn{p \mid x \sim \mathrm{Dirichlet}(a + x).}{p | x ~ Dirichlet(a + x).}
#' This is Examples B.21--23 of Kleijn (2021). `coef()` gives the posterior
#' mean. Every verb that takes `of` also takes `of = "entropy"`, in natural
#' units.
#'
#' @section Confidence intervals:
#' Each credible interval is enlarged minimally: a probability is kept if, under
#' it, the credible interval would lie at least as far away more often than
#' 1 - `level`. Distance is in \eqn{\arcsin \sqrt{p}}{asin(sqrt(p))}, and the
#' binomial law is summed exactly. A prior far from the data costs width, never
#' coverage. Simultaneous intervals share 1 - `level` equally. The entropy's
#' interval contains its whole range over the simultaneous intervals.
#'
#' @section Confidence sets:
#' The credible ball about the posterior mean takes its radius from draws. The
#' confidence ball also contains a ball about the frequencies, whose radius is
#' the smaller of two bounds that hold for every \eqn{p}:
#' * Hellinger: Markov's inequality for Poisson counts, and for the
#'   Kullback--Leibler divergence with the bound of Guo and Richardson (2021).
#' * Total variation: Hoeffding's inequality over all events, and McDiarmid's.
#'
#' `method = "anytime"` keeps the \eqn{p} under which the data are at least 1 -
#' `level` times as likely as under the prior. By Ville's inequality it covers
#' however you decided to stop. It also holds at least `level` of the posterior.
#'
#' `method = "theorem"` follows Theorem 4.12, in total variation, and prints
#' each constant. The neighbourhood of \eqn{\theta}{theta} is the set of
#' \eqn{p \ge (1 - \delta) \theta}{p >= (1 - delta) theta}.
#' `vignette("credible-to-confidence")` goes through the steps.
#'
#' [bayes_test()] weighs given probabilities against the prior.
#'
#' @section What the proofs need:
#' Counts must be whole: weighted counts get a posterior but no confidence sets.
#' The prior must not be tuned on the data.
#'
#' Sets, simultaneous intervals and the entropy also need every possible
#' category to be listed: by `categories`, by the levels of a factor, or as the
#' cells of the counts. They stop for plain text, whose categories were read off
#' the data. They also stop if no cell is empty and five or more, holding over
#' 5% of the data, were seen once, as that is how a table of too small a sample
#' looks. Single intervals then contain Clopper and Pearson's, which needs no
#' list.
#'
#' @param x Counts, as a numeric vector or a table of any number of ways,
#'   summing to at most 1e12. Or observations, as a factor or a character or
#'   logical vector, in which `NA` and `""` are missing. A data frame with one
#'   column of either also works. Text that looks like numbers or like a missing
#'   value, and counts that hold their own total, are refused.
#' @param prior The Dirichlet shapes: one number, or a numeric vector with one
#'   for each category, matched by name if it has names. Each is from 1e-300 to
#'   1e12, or 0 to make a category impossible. `NULL` means \eqn{1 / K}.
#' @param categories A vector of the names of all possible categories, or
#'   `NULL`.
#' @return A list of class `credconf_multinomial` and `credconf_fit`. Read it
#'   with `coef()`, [credible_interval()], [credible_set()],
#'   [sample_posterior()], [bayes_test()], [summary()][summary.credconf_fit],
#'   [plot()][plot.credconf_fit] and [tidy()][tidy.credconf_fit].
#' @references
#' Kleijn, B. J. K. (2021). Frequentist validity of Bayesian limits. *The Annals
#' of Statistics*, 49(1), 182--202. \doi{10.1214/20-AOS1952}
#'
#' Guo, F. R. and Richardson, T. S. (2021). Chernoff-type concentration of
#' empirical probabilities in relative entropy. *IEEE Transactions on
#' Information Theory*, 67(1), 549--558.
#' @examples
#' fit <- fit_multinomial(margin.table(HairEyeColor, 2))
#' fit
#' confint(fit, simultaneous = TRUE)
#' confint(fit, of = "entropy")
#' confidence_set(fit)
#' plot(confidence_set(fit_multinomial(table(mtcars$gear)), method = "theorem"))
#' @export
fit_multinomial <- function(x, prior = NULL, categories = NULL) {
  data <- as_counts(x, categories)
  fit <- new_fit("credconf_multinomial", "multinomial", seed = summary_seed)
  fit[names(data)] <- data
  fit$prior <- multinomial_prior(prior, fit$counts, parameter_names(fit))
  fit
}

multinomial_prior <- function(prior, counts, labels) {
  k <- length(counts)
  if (is.null(prior)) {
    return(rep(1 / k, k))
  }
  prior <- as_numbers(
    if (sum(dim(prior) > 1) > 1 && is.array(prior)) {
      table_cells(prior)
    } else {
      prior
    },
    "prior"
  )
  prior <- if (length(prior) == 1 && is.null(names(prior))) {
    rep(prior, k)
  } else {
    as_point(prior, labels, "prior", strict = TRUE)
  }
  check_shapes(prior, counts, labels)
  if (all(prior == 0)) {
    abort("input", "`prior` must be positive for at least one category.")
  }
  prior
}

#' What a proof assumes of the counts, having checked what can be checked
#' @param joint Flag: whether the proof needs all categories listed.
#' @return String.
#' @noRd
multinomial_assumptions <- function(fit, joint) {
  check_whole_counts(fit$counts, "x")
  if (joint && !fit$declared) {
    abort_undeclared("categories", "fit_multinomial(categories = )")
  }
  paste(
    c(
      "independent observations",
      if (fit$declared) "a prior not tuned on the data",
      if (joint) "no other category can occur",
      if (any(fit$prior == 0)) "the impossible categories are so"
    ),
    collapse = "; "
  )
}

#' @export
nobs.credconf_multinomial <- function(object, ...) sum(object$counts)

#' @export
parameter_names.credconf_multinomial <- function(fit) {
  if (is.null(fit$labels)) fill_names(NULL, length(fit$counts)) else fit$labels
}

#' @export
parameter_range.credconf_multinomial <- function(fit) c(0, 1)

#' @export
family_size.credconf_multinomial <- function(fit) sum(fit$prior > 0)

#' @export
refusal.credconf_multinomial <- function(fit, method) {
  if (method == "calibrated") NextMethod()
}

#' @export
credible_limits.credconf_multinomial <- function(fit, rows, alpha) {
  shape <- posterior_shape(fit)
  beta_limits(shape[rows], sum_of_others(shape)[rows], alpha)
}

#' @export
core_limits.credconf_multinomial <- function(
  fit,
  rows,
  alpha,
  method,
  simultaneous
) {
  assumes <- multinomial_assumptions(fit, simultaneous || method == "theorem")
  if (method == "theorem") {
    level <- 1 - alpha * if (simultaneous) family_size(fit) else 1
    ball <- theorem_set(fit, credible_claim(fit$model, level), assumes)
    center <- unname(ball$center[rows])
    radius <- ball$radius * (fit$prior[rows] > 0)
    return(list(
      limits = cbind(pmax(center - radius, 0), pmin(center + radius, 1)),
      assumes = assumes
    ))
  }
  cells <- list2DF(list(
    successes = fit$counts[rows],
    failures = nobs(fit) - fit$counts[rows],
    a = fit$prior[rows],
    b = sum_of_others(fit$prior)[rows]
  ))
  limits <- matrix(as.double(cells$b == 0), length(rows), 2)
  free <- cells$a > 0 & cells$b > 0 | !fit$declared & cells$a > 0
  limits[free, ] <- cell_limits(
    cells[free, ],
    alpha,
    method == "anytime",
    fit$declared
  )
  list(limits = limits, assumes = assumes)
}

#' The default prior depends on the data unless the categories were `declared`
#' @noRd
cell_limits <- function(cells, alpha, anytime, declared) {
  if (declared) {
    by_distinct_pairs(cells$successes, cells$a, function(i) {
      binomial_limits(cells[i, ], alpha, anytime)
    })
  } else if (anytime) {
    jeffreys_ratio_limits(cells$successes, cells$failures, alpha)
  } else {
    clopper_pearson(cells$successes, cells$failures, alpha)
  }
}

#' @export
draw_posterior.credconf_multinomial <- function(fit, n_draws, seed, log) {
  draw_simplex_law(
    dirichlet_law(posterior_shape(fit)),
    n_draws,
    seed,
    if (log) "log_cells" else "cells"
  )
}

#' @export
test_null.credconf_multinomial <- function(fit, null, ...) {
  check_dots_empty(...)
  null <- as_point(null, parameter_names(fit), "null", strict = TRUE)
  check_probabilities(null, "null")
  point_null_test(
    fit,
    "the given probabilities",
    null / sum(null),
    length(null),
    "independent observations"
  )
}

#' @export
fit_fields.credconf_multinomial <- function(fit, detail) {
  c(
    Data = paste0(
      format_total(fit$counts, "observation"),
      " in ",
      count_of(length(fit$counts), "category", "categories"),
      if (!fit$declared) ", read off the data",
      format_left_out(c(missing = fit$n_missing))
    ),
    Prior = format_shapes(fit$prior, "category", "categories")
  )
}

#' @export
fit_figures.credconf_multinomial <- function(fit) {
  list(
    n_missing = fit$n_missing,
    n_categories = length(fit$counts),
    log_predictive = dirichlet_log_predictive(fit$counts, fit$prior)
  )
}

#' @export
parameter_table.credconf_multinomial <- function(fit, rows) {
  shape <- posterior_shape(fit)
  list2DF(list(
    observed = fit$counts[rows] / nobs(fit),
    estimate = shape[rows] / sum(shape),
    std.error = beta_sd(shape[rows], sum_of_others(shape)[rows])
  ))
}

#' @export
ranking.credconf_multinomial <- function(fit) {
  list(score = posterior_shape(fit), name = "probability", size = "probability")
}
