x <- c(0.2, -1.4, 2.9, 4.5, -0.1, 1.1, -3.3, 7)
unequal <- c(1, 0.5, 2, 1.5, 0.1, 3, 1, 2.5)
two_humps <- c(0, 3, -9, -30, -Inf, -30, -9, 0, -1)
sizes <- list(
  list(NULL, beta_binomial_log_prior(8, 1, 9)),
  list(size_beta_binomial(0.3, 0.6), beta_binomial_log_prior(8, 0.3, 0.6)),
  list(size_complexity(0.4, 3), c(0, -0.4 * 1:8 * log(24 / 1:8))),
  list(size_custom(two_humps), two_humps)
)

test_that("the posterior matches all 256 supports, for every prior", {
  for (slab in all_slabs) {
    for (se in list(1, unequal)) {
      given_slab <- function(...) {
        mapply(slab_expectation, x, se, MoreArgs = list(slab, ...))
      }
      first <- given_slab(identity)
      second <- given_slab(function(theta) theta^2)
      for (size in sizes) {
        exact <- enumerate_supports(x, se, slab, size[[2]])
        p <- exact$inclusion
        fit <- fit_sparse_means(x, se, size[[1]], slab)
        expect_close(inclusion(fit), p, 1e-11)
        expect_close(coef(fit), p * first, 1e-10)
        expect_close(
          tidy(fit)$std.error,
          sqrt(p * second - (p * first)^2),
          1e-9
        )
        expect_close(signal_count(fit), exact$size, 1e-11)
        expect_close(
          marginal_cdf(fit, -0.5),
          p * given_slab(upto = -0.5),
          1e-10
        )
        expect_close(
          marginal_cdf(fit, 0),
          1 - p + p * given_slab(upto = 0),
          1e-10
        )
      }
    }
  }
})

test_that("quantiles and medians invert the distribution function, atom and all", {
  probs <- c(0.001, 0.025, 0.3, 0.5, 0.8, 0.975)
  for (slab in all_slabs) {
    fit <- fit_sparse_means(x, unequal, slab = slab)
    quantiles <- marginal_quantile(fit, probs)
    for (i in seq_along(x)) {
      expect_true(all(marginal_cdf(fit, quantiles[i, ] + 1e-9, i) >= probs))
      expect_true(all(marginal_cdf(fit, quantiles[i, ] - 1e-9, i) < probs))
    }
    expect_identical(coef(fit, "median"), quantiles[, "50%"])
    expect_close(credible_interval(fit), quantiles[, c("2.5%", "97.5%")], 1e-12)
    expect_identical(c(marginal_quantile(fit, 0:1, 1)), c(-Inf, Inf))
  }
})

test_that("the credible radius is Cantelli's, from the exact mean and variance", {
  for (slab in all_slabs) {
    for (size in sizes) {
      fit <- fit_sparse_means(x, unequal, size[[1]], slab)
      exact <- enumerate_supports(x, unequal, slab, size[[2]])
      moment <- function(power) {
        mapply(
          function(x, se, center) {
            slab_expectation(x, se, slab, function(theta) {
              ((theta - center) / se)^power
            })
          },
          x,
          unequal,
          coef(fit)
        )
      }
      given_support <- exact$supports %*%
        moment(2) +
        (1 - exact$supports) %*% (coef(fit) / unequal)^2
      within <- exact$supports %*% (moment(4) - moment(2)^2)
      mean <- sum(exact$probability * given_support)
      variance <- sum(exact$probability * (within + (given_support - mean)^2))
      expect_close(
        credible_set(fit, 0.9)$radius^2,
        mean + 3 * sqrt(variance),
        relative = 1e-8
      )
    }
  }
})

test_that("the Bayes factor of no signal matches the enumeration", {
  for (size in sizes) {
    for (data in list(x, x / 10)) {
      mass <- enumerate_supports(data, unequal, all_slabs[[1]], size[[2]])$mass
      exact <- log(sum(exp(size[[2]][-1])) / sum(mass[-1]))
      test <- bayes_test(
        fit_sparse_means(data, unequal, size[[1]], all_slabs[[1]]),
        null = 0
      )
      expect_close(test$log_bayes_factor, exact, 1e-10)
      expect_close(test$p_value, min(1, exp(exact)), relative = 1e-10)
      expect_identical(test$se, 0)
    }
  }
})

test_that("the prostate posteriors match SequenceSpikeSlab's", {
  z <- read_shared("data/prostate_z.csv")$z
  peer <- read_shared("reference/prostate_posterior.csv")
  laplace <- fit_sparse_means(z)
  cauchy <- fit_sparse_means(z, slab = slab_cauchy(1))
  geometric <- fit_sparse_means(z, size = size_custom(function(k) -0.05 * k))
  expect_close(inclusion(laplace)[peer$gene], peer$laplace_inclusion, 1e-8)
  expect_close(inclusion(geometric)[peer$gene], peer$geometric_inclusion, 1e-8)
  expect_close(coef(laplace)[peer$gene], peer$laplace_mean, 1e-5)
  expect_close(inclusion(cauchy)[peer$gene], peer$cauchy_inclusion, 1e-5)
  expect_close(coef(cauchy)[peer$gene], peer$cauchy_mean, 1e-5)
  expect_close(
    vapply(
      list(laplace, cauchy, geometric),
      function(fit) glance(fit)$expected_signals,
      0
    ),
    c(33.938, 17.737, 260.515),
    5e-4
  )
})

test_that("posteriors that need several tilts match the quadratic recursion", {
  withr::local_seed(1)
  n <- 1500
  z <- rnorm(n, sparse_truth(n, 40, 4))
  rows <- c(1, 77, n)
  check <- function(sd, log_prior) {
    exact <- recurse_sizes(normal_log_factor(z, sd), log_prior, rows)
    fit <- fit_sparse_means(z, 1, size_custom(log_prior), slab_normal(sd))
    expect_close(signal_count(fit), exact$size, 1e-10)
    expect_close(inclusion(fit)[rows], exact$inclusion, 1e-10)
    exact$size
  }
  # A slab so narrow that the size could be anything.
  expect_gt(min(check(0.01, rep(0, n + 1))), 1e-4)

  # Three far-apart humps, weighted so that the posterior keeps all of them.
  humps <- c(10, 11, 700, 701, n)
  only <- function(k, value) replace(rep(-Inf, n + 1), k + 1, value)
  log_likelihood <- log(
    recurse_sizes(normal_log_factor(z, 1), rep(0, n + 1))$size
  )
  expect_close(
    check(1, only(humps, -log_likelihood[humps + 1]))[humps + 1],
    rep(0.2, 5),
    1e-9
  )

  # Sizes far from all that the data suggest.
  expect_equal(check(3, only(1400, 0))[1401], 1)
  expect_equal(check(3, only(0, 0))[1], 1)
})

test_that("the quadrature and the tree agree on random problems", {
  withr::local_seed(2)
  for (trial in 1:150) {
    n <- sample(c(1, 2, 7, 33, 200, 3000), 1)
    z <- rnorm(
      n,
      rbinom(n, 1, sample(c(0, 0.02, 0.5, 1), 1)) * sample(c(1, 4, 50), 1)
    )
    size <- size_beta_binomial(10^runif(1, -12, 7), 10^runif(1, -12, 7))
    slab <- slab_laplace(10^runif(1, -3, 3))
    tree <- fit_sparse_means(z, 1, size_custom(size_log_prior(size, n)), slab)
    expect_close(
      inclusion(fit_sparse_means(z, 1, size, slab)),
      inclusion(tree),
      1e-10
    )
  }
})

test_that("a prior that caps the size picks the largest estimates, however large", {
  at_most_two <- size_custom(function(k) ifelse(k <= 2, 0, -Inf))
  fit <- fit_sparse_means(c(1e6, 0.3, -1e9, 1e160, 40), 1, at_most_two)
  expect_identical(unname(inclusion(fit)), c(0, 0, 1, 1, 0))
  tied <- fit_sparse_means(rep(100, 5), 1, at_most_two)
  expect_close(inclusion(tied), rep(0.4, 5), 1e-12)
  expect_refusal(
    fit_sparse_means(rep(1e160, 5), 1, at_most_two),
    "numerical",
    "conflict"
  )
})

test_that("a change of units or of sign changes nothing else", {
  for (slab in list(NULL, slab_cauchy(), slab_normal())) {
    base <- fit_sparse_means(x, unequal, slab = slab)
    for (unit in c(1e-150, 7, 1e150)) {
      fit <- fit_sparse_means(-x * unit, unequal * unit, slab = slab)
      expect_close(inclusion(fit), inclusion(base), 1e-12)
      expect_close(confint(fit)[, 2:1] / -unit, confint(base), 1e-10)
      expect_close(tidy(fit)$std.error / unit, tidy(base)$std.error, 1e-10)
      expect_close(
        confidence_set(fit)$radius,
        confidence_set(base)$radius,
        1e-8
      )
    }
  }
})
