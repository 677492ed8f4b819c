# Credible and confidence sets for the probabilities of categories.

#' @export
credible_region.credconf_multinomial <- function(fit, claim, metric) {
  metric <- check_metric(metric, c("hellinger", "total_variation"))
  simulated_ball(fit, dirichlet_law(posterior_shape(fit)), claim, metric)
}

#' @export
confidence_region.credconf_multinomial <- function(
  fit,
  claim,
  metric,
  method,
  ...
) {
  check_dots_empty(...)
  assumes <- multinomial_assumptions(fit, joint = TRUE)
  switch(
    method,
    exact = NextMethod(),
    theorem = {
      check_metric(metric, "total_variation")
      theorem_set(fit, claim, assumes)
    },
    anytime = {
      check_no_metric(metric)
      new_ratio_set(
        stats::setNames(fit$counts, parameter_names(fit)),
        dirichlet_log_predictive(fit$counts, fit$prior),
        confidence_claim(claim, method, assumes)
      )
    }
  )
}

#' @export
core_region.credconf_multinomial <- function(fit, credible, ...) {
  list(
    radius = frequency_ball_radius(fit$counts, family_size(fit), credible),
    assumes = multinomial_assumptions(fit, joint = TRUE)
  )
}

#' The radius about `ball`'s center that holds the proved ball about the
#' frequencies
#' @param k Number: the categories that can occur.
#' @noRd
frequency_ball_radius <- function(counts, k, ball) {
  n <- sum(counts)
  if (k == 1 || n == 0) {
    return(as.double(k > 1))
  }
  radius <- if (ball$metric == "hellinger") {
    hellinger_radius
  } else {
    total_variation_radius
  }
  radius(n, k, 1 - ball$claim$level) +
    ball_metric(ball)$distance(counts / n, ball$center)
}

#' The logarithm of the number of events that are neither sure nor impossible
#' @noRd
log_events <- function(k) k * log(2) + log1p(-2^(1 - k))

total_variation_radius <- function(n, k, alpha) {
  min(
    sqrt((log_events(k) - log(alpha)) / (2 * n)),
    sqrt((k - 1) / n) / 2 + sqrt(-log(alpha) / (2 * n))
  )
}

hellinger_radius <- function(n, k, alpha) {
  by_poisson <- (k *
    poisson_cgf$supremum -
    log(alpha) -
    stats::dpois(n, n, log = TRUE)) /
    poisson_cgf$lambda
  sqrt(min(by_poisson / (2 * n), -expm1(-divergence_radius(n, k, alpha) / 2)))
}

# For a Poisson count N of mean mu, the supremum over mu of
# log E exp(lambda (sqrt(N) - sqrt(mu))^2). Computed once, at installation.
poisson_cgf <- local({
  lambda <- stats::plogis(seq(-9, 5, by = 0.1))
  count <- 0:400
  cgf <- function(root_mean, lambda) {
    log(sum(exp(
      lambda *
        (sqrt(count) - root_mean)^2 +
        stats::dpois(count, root_mean^2, log = TRUE)
    )))
  }
  supremum <- vapply(
    lambda,
    function(lambda) {
      grid <- seq(0.25, 10, by = 0.25)
      best <- grid[which.max(vapply(grid, cgf, 0, lambda))]
      stats::optimize(
        cgf,
        best + c(-0.25, 0.25),
        lambda,
        maximum = TRUE,
        tol = 1e-9
      )$objective
    },
    0
  )
  list(lambda = lambda, supremum = supremum * (1 + 1e-9))
})

#' Guo and Richardson's bound on the divergence from the frequencies to the
#' truth
#'
#' Their series bounds E exp(lambda n KL). Its terms' ratios fall, so a
#' geometric series bounds whatever is left out.
#' @noRd
divergence_radius <- function(n, k, alpha) {
  j <- 0:min(n, 50 * k + 500, 5000)
  ratio <- (1 - j / n) * (j + k - 1) / (j + 1)
  last <- length(j)
  log_term <- c(0, cumsum(log(ratio[-last])))
  bound <- function(lambda) {
    terms <- log_term + j * log(lambda)
    terms[last] <- terms[last] - log1p(-lambda * ratio[last])
    (log_sum_exp(terms) - log(alpha)) / (lambda * n)
  }
  largest <- min(1, 1 / ratio[last])
  stats::optimize(bound, c(0, largest), tol = largest * 1e-4)$objective
}

# The neighbourhood of theta is {p >= (1 - delta) theta}. On it the likelihood
# is at least (1 - delta)^n times theta's. Its points are (1 - delta) theta +
# delta q, where the prior density is at least that with shapes raised to 1, at
# delta q.
#' @export
theorem_constants.credconf_multinomial <- function(fit) {
  n <- nobs(fit)
  prior <- fit$prior[fit$prior > 0]
  if (length(prior) == 1) {
    return(list(
      log_prior_mass = 0,
      log_contiguity = 0,
      order = Inf,
      radius = 0
    ))
  }
  raised <- pmax(prior, 1)
  exponent <- sum(raised) - 1
  delta <- exponent / (n + exponent)
  list(
    log_prior_mass = exponent * log(delta) + log_beta(raised) - log_beta(prior),
    log_contiguity = if (n > 0) n * log1p(exponent / n) else 0,
    order = Inf,
    radius = delta
  )
}

# The probability of each event has a Beta posterior, which is sub-Gaussian.
#' @export
analytic_ball.credconf_multinomial <- function(fit, log_outside, claim) {
  exponent <- max(0, log_events(family_size(fit)) - log_outside)
  radius <- sqrt(exponent / (2 * (sum(posterior_shape(fit)) + 1)))
  new_ball(coef(fit), min(1, radius), "total_variation", claim)
}
