# Users' models with known answers.

# Unit-variance data, with a N(center, spread^2) prior on their mean.
normal_model <- function(center = 0, spread = 10) {
  bayes_model(
    function(theta, data) -rowSums(outer(theta[, 1], data, `-`)^2) / 2,
    function(theta) dnorm(theta[, 1], center, spread, log = TRUE),
    function(n) cbind(mean = rnorm(n, center, spread)),
    function(theta, data) rnorm(length(data), theta),
    vectorised = TRUE
  )
}

# The half-width, about the sample mean, of that model's ratio set.
normal_half_width <- function(data, alpha, center = 0, spread = 10) {
  n <- length(data)
  sqrt(
    (log1p(n * spread^2) +
      (mean(data) - center)^2 / (spread^2 + 1 / n) -
      2 * log(alpha)) /
      n
  )
}

# Regression with unit noise, and independent N(0, 25) priors.
regression_model <- function(design) {
  bayes_model(
    function(theta, data) -colSums((data - tcrossprod(design, theta))^2) / 2,
    function(theta) rowSums(dnorm(theta, 0, 5, log = TRUE)),
    function(n) {
      matrix(
        rnorm(n * ncol(design), 0, 5),
        n,
        dimnames = list(NULL, letters[seq_len(ncol(design))])
      )
    },
    function(theta, data) drop(rnorm(nrow(design), design %*% theta)),
    vectorised = TRUE
  )
}

# The best approximation to that posterior with independent coordinates.
mean_field_draws <- function(design, data, n = 500) {
  precision <- crossprod(design) + diag(1 / 25, ncol(design))
  t(replicate(
    n,
    rnorm(
      ncol(design),
      solve(precision, crossprod(design, data)),
      1 / sqrt(diag(precision))
    )
  ))
}

# Uniform data on (0, end), with an exponential prior on the end.
uniform_model <- function() {
  bayes_model(
    function(theta, data) {
      if (theta >= max(data)) -length(data) * log(theta) else -Inf
    },
    function(theta) dexp(theta, 0.1, log = TRUE),
    function(n) cbind(end = rexp(n, 0.1)),
    function(theta, data) runif(length(data), 0, theta),
    lower = 0
  )
}
