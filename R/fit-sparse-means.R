#' Sparse normal means
#'
#' Computes the exact spike-and-slab posterior for many estimates of which most
#' measure nothing, such as the z-scores of a screen. It needs no Markov chain.
#'
#' @section Model and prior:
#' Each estimate is
#' \deqn{x_i = \theta_i + s_i \varepsilon_i, \quad \varepsilon_i \sim N(0, 1),}{
#'   x[i] = theta[i] + se[i] * e[i],  e[i] ~ N(0, 1),}
#' with independent errors and the known standard errors \eqn{s_i}{se[i]} of
#' `se`. The prior draws the number of signals from `size`, picks that many of
#' the \eqn{n} means at random, and draws each from `slab`. The other means are
#' 0. This is Example B.17 of Kleijn (2021).
#'
#' Under a Beta weight, one quadrature gives every inclusion probability to
#' 1e-10, in time of order \eqn{n}. Other size priors take order
#' \eqn{n \log n}{n log n}, and more if the data leave the number of signals
#' very uncertain.
#'
#' @section Confidence intervals:
#' [confint()][confint.credconf_fit] joins the credible interval to that of
#' Pratt (1963). For each \eqn{\theta}{theta}, Pratt accepts a range of
#' \eqn{z = x / s}{z = x / se} that has probability `level`, and the interval is
#' the set of \eqn{\theta}{theta} that accept the observed \eqn{z}. So coverage
#' is exact, and needs only that this one estimate is normal with the given
#' standard error. The ranges are those that give the shortest mean length when
#' half of the means are 0 and the rest Laplace with rate 1/2.
#' `simultaneous = TRUE` divides 1 - `level` by \eqn{n}.
#'
#' At 95% with 1% signals, the mean width is 3.4 standard errors, against 3.92
#' for \eqn{x \pm 1.96 s}{x +- 1.96 se}. The price is paid at the signals: the
#' width is 5.0 at \eqn{\theta = 5 s}{theta = 5 se}.
#'
#' @section Confidence ball:
#' Both balls are about the posterior mean, with distances in standard errors.
#' The credible radius comes from Cantelli's inequality and the posterior mean
#' and variance of the squared distance.
#'
#' For [confidence_set()], take a fixed shrinkage rule \eqn{f}, its unbiased
#' risk estimate \eqn{S(z) = (f(z) - z)^2 + 2 f'(z) - 1}, and constants
#' \eqn{\lambda}{lambda} and \eqn{k}. Let \eqn{c} be the supremum over
#' \eqn{\theta}{theta} of
#' \deqn{\log E_\theta \exp(\lambda ((f(Z) - \theta)^2 - k S(Z))).}{
#'   log E exp(lambda ((f(Z) - theta)^2 - k S(Z))).}
#' By Markov's inequality, with probability at least
#' \eqn{1 - \alpha}{1 - alpha},
#' \deqn{\|f(z) - \theta\|^2 \le k \sum_i S(z_i) + (n c + \log(1 / \alpha)) / \lambda.}{
#'   |f(z) - theta|^2 <= k sum(S(z)) + (n c + log(1 / alpha)) / lambda.}
#' About \eqn{\log_4 n}{log(n, 4)} rules, from sparse to dense, share
#' \eqn{\alpha}{alpha} = 1 - `level`. Each ball is moved to the posterior mean
#' by the triangle inequality, and the smallest is kept. Given `max_signals`,
#' one rule with \eqn{k = 0} gives a radius that is fixed before it is moved.
#'
#' The ball needs independent errors and the true standard errors: bounds on
#' them are not enough. It stops if the data refute that, or `max_signals`; a
#' false alarm counts towards \eqn{\alpha}{alpha}. When most means are far from
#' 0, the plain ball about `x`, of radius `sqrt(qchisq(level, n))`, is smaller.
#'
#' @section Missing and uninformative estimates:
#' Where `x` or `se` is `NA`, the row stays in place and its results are `NA`.
#' Where `se` is `Inf`, the mean keeps its prior and its confidence interval is
#' unbounded: it comes from the slab as often as the posterior expects a further
#' mean to, and its posterior mean is reported as 0. Neither kind of row counts
#' in \eqn{n} or affects the others.
#'
#' @param x A numeric vector of at most 1e8 estimates, or a matrix or data frame
#'   with one column of them. Unnamed estimates are named by their positions.
#' @param se Their standard errors: one positive number, or a numeric vector as
#'   long as `x`, which is matched by name if it has the same names. If you
#'   leave it out and `x` does not look like z-scores, you get a warning.
#' @param size A prior on the number of signals; see [size_beta_binomial()].
#'   `NULL` means a Beta(1, \eqn{n} + 1) weight.
#' @param slab A prior on each signal; see [slab_laplace()]. `NULL` means
#'   Laplace with the rate `0.5 / median(se)`.
#' @return A list of class `credconf_sparse_means` and `credconf_fit`. Read it
#'   with [inclusion()] and its neighbours, [credible_interval()],
#'   [credible_set()], [sample_posterior()], [bayes_test()],
#'   [summary()][summary.credconf_fit], [plot()][plot.credconf_fit] and
#'   [tidy()][tidy.credconf_fit]. `nobs()` gives \eqn{n}.
#' @references
#' Kleijn, B. J. K. (2021). Frequentist validity of Bayesian limits. *The Annals
#' of Statistics*, 49(1), 182--202. \doi{10.1214/20-AOS1952}
#'
#' Pratt, J. W. (1963). Shorter confidence intervals for the mean of a normal
#' distribution with known variance. *The Annals of Mathematical Statistics*,
#' 34(2), 574--586.
#' @seealso `vignette("sparse-means")`
#' @examples
#' # Which pairs of hair and eye colour occur together more or less than by
#' # chance? The residuals are close to z-scores, though not independent.
#' residuals <- chisq.test(margin.table(HairEyeColor, 1:2))$stdres
#' z <- setNames(c(residuals), outer(rownames(residuals), colnames(residuals), paste))
#' fit <- fit_sparse_means(z, se = 1)
#' fit
#' confint(fit, simultaneous = TRUE)
#' plot(fit)
#' @export
fit_sparse_means <- function(x, se = 1, size = NULL, slab = NULL) {
  data <- as_estimates(x, se)
  n <- length(data$x)
  n_used <- n - length(data$missing) - length(data$uninformed)
  used_se <- usable(data$se, data)
  size <- resolve_size(size, n_used, n)
  slab <- resolve_slab(slab, used_se)
  check_slab_width(slab, data, used_se)
  if (missing(se)) {
    check_z_scores(usable(data$x, data))
  }
  fit <- new_fit(
    "credconf_sparse_means",
    "sparse normal means",
    n_used = n_used,
    size = size,
    slab = slab
  )
  fit[names(data)] <- data

  moments <- slab_moments(fit)
  inclusion <- inclusion_given(fit, moments$log_factor)
  fit$expected_signals <- sum(inclusion)
  urn <- size_urn(size)
  inclusion[fit$uninformed] <- (urn[1] + fit$expected_signals) /
    (sum(urn) + n_used)
  inclusion[fit$missing] <- NA
  fit$inclusion <- inclusion
  fit$mean <- inclusion * moments$mean
  fit
}

#' Each estimate's log Bayes factor, and its posterior moments given the slab
#' @param data A fit, or the result of `sparse_rows()`.
#' @param higher Flag: whether to go beyond the mean.
#' @noRd
slab_moments <- function(data, higher = FALSE) {
  .Call(C_slab_moments, data, higher, core_context("Weighing the evidence"))
}

#' @return Numeric vector of inclusion probabilities, with 0 for unusable rows.
#' @noRd
inclusion_given <- function(fit, log_factor) {
  context <- core_context("Computing the posterior")
  if (fit$size$family == "beta_binomial") {
    .Call(C_beta_inclusion, log_factor, size_urn(fit$size), context)
  } else {
    .Call(
      C_size_inclusion,
      log_factor,
      size_log_prior(fit$size, fit$n_used),
      context
    )
  }
}

#' The signals and zeros that the prior adds in predicting a further mean
#' @noRd
size_urn <- function(size) {
  if (size$family == "beta_binomial") c(size$a, size$b) else c(0, 0)
}

#' What the core needs to treat some rows one by one
#' @noRd
sparse_rows <- function(fit, rows) {
  list(
    x = take(fit$x, rows),
    se = if (length(fit$se) > 1) take(fit$se, rows) else fit$se,
    slab = fit$slab,
    inclusion = take(fit$inclusion, rows)
  )
}
