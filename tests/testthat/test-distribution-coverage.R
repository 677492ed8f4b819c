wrong_priors <- list(
  dirichlet_process(60.5, "norm", mean = 5),
  polya_tree(20, "norm", mean = 5)
)

band_width <- function(bounds) 1 - 2 * mean(bounds)

test_that("the exact bounds cover at their level, and waste under 1% of alpha", {
  for (n in c(1, 2, 3, 10, 61)) {
    for (alpha in c(0.9, 0.5, 0.07, 1e-4, 1e-8)) {
      lower <- uniform_bounds(n, alpha)
      expect_close(
        1 - uniform_band_coverage(lower, 1 - rev(lower)),
        0.995 * alpha,
        relative = 0.005
      )
    }
  }
})

test_that("the martingale bounds cover, and have their published width", {
  martingale <- function(n, alpha) {
    .Call(C_uniform_band, n, alpha, FALSE, core_context(""))
  }
  lower <- martingale(50, 0.2)
  expect_gt(uniform_band_coverage(lower, 1 - rev(lower)), 0.8)
  scale <- 3^(0:ceiling(log(8e4, 3))) / 2e4
  formula <- outer(scale, 1:2e4, function(s, i) {
    s / expm1((2e4 * log1p(s) + log(2 * length(scale) / 0.05)) / i)
  })
  expect_close(martingale(2e4, 0.05), apply(formula, 2, max), relative = 1e-12)
  ratios <- vapply(
    c(1e3, 1e4),
    function(n) {
      band_width(martingale(n, 0.05)) / band_width(uniform_bounds(n, 0.05))
    },
    0
  )
  expect_close(ratios, c(1.077, 1.070), 0.002)
})

test_that("at the default prior nothing is added, and the band holds around ties", {
  band <- confidence_set(fit_distribution(c(1, 1, 1, 2, 4, 4)))
  bounds <- uniform_bounds(6, 1 - 0.95)
  expect_identical(band$knots, c(1, 2, 4))
  expect_identical(band$lower, c(0, bounds[c(3, 4, 6)]))
  expect_identical(band$upper, c(1 - bounds[c(6, 3, 2)], 1))
  expect_identical(
    band[c("lower", "upper")],
    unclass(credible_set(fit_distribution(c(1, 1, 1, 2, 4, 4))))[2:3]
  )
})

test_that("bands cover continuous, tied and heavy-tailed samples, whatever the prior", {
  withr::local_seed(1)
  truths <- list(
    list(rnorm, pnorm),
    list(function(n) rpois(n, 1), function(t) ppois(t, 1)),
    list(rcauchy, pcauchy)
  )
  n_replicates <- if (Sys.getenv("CREDCONF_EXTENDED_TESTS") == "true") {
    400
  } else {
    60
  }
  for (truth in truths) {
    for (prior in c(list(dirichlet_process()), wrong_priors)) {
      covered <- replicate(n_replicates, {
        band <- confidence_set(fit_distribution(truth[[1]](30), prior), 0.8)
        credible <- replace(
          band,
          c("lower", "upper"),
          band[c("credible_lower", "credible_upper")]
        )
        c(covers(band, truth[[2]]), covers(credible, truth[[2]]))
      })
      expect_covers_often(covered[1, ], 0.8)
      if (prior$concentration > 1) expect_lt(mean(covered[2, ]), 0.2)
    }
  }
})

test_that("credible bands hold their level of the posterior", {
  withr::local_seed(2)
  x <- round(rnorm(25), 1)
  for (prior in list(
    dirichlet_process(0.3),
    dirichlet_process(),
    dirichlet_process(7),
    dirichlet_process(7.5),
    polya_tree()
  )) {
    fit <- fit_distribution(x, prior)
    band <- credible_set(fit, 0.8)
    at_knots <- seq_along(band$knots)
    draws <- t(sample_posterior(
      fit,
      2000,
      "cdf",
      c(band$knots, band$knots - 1e-9)
    ))
    outside <- draws[at_knots, ] < band$lower[-1] |
      draws[-at_knots, ] > band$upper[at_knots]
    expect_covers_often(colSums(outside) == 0, 0.8)
    expect_gt(mean(colSums(outside) > 0), 0.02)
  }
})

test_that("quantiles and probabilities are covered, summed over the count below", {
  n <- 20
  for (prior in c(list(dirichlet_process()), wrong_priors)) {
    # The worst case for covering 0: no observation comes near it.
    fits <- lapply(0:n, function(k) {
      fit_distribution(c(-1 - seq_len(k), 1 + seq_len(n - k)), prior)
    })
    for (p in c(0.03, 0.25, 0.5)) {
      covered <- vapply(
        fits,
        function(fit) covers(confint(fit, of = "quantile", at = p), 0),
        TRUE
      )
      expect_gte(sum(dbinom(0:n, n, p)[covered]), 0.95)
    }
    cdf_table <- function(verb) {
      t(vapply(fits, function(fit) c(verb(fit, of = "cdf", at = 0)), c(0, 0)))
    }
    expect_gte(least_binomial_coverage(cdf_table(confint)), 0.95)
    expect_lt(least_binomial_coverage(cdf_table(credible_interval)), 0.9)
  }
  expect_identical(
    c(confint(fit_distribution(1:3, support = c(0, 9)), "50%")),
    c(0, 9)
  )
})

test_that("the mean's limits solve the mixture of bets, and have their published width", {
  withr::local_seed(3)
  for (case in list(c(n = 100, ratio = 1.56), c(n = 1000, ratio = 1.61))) {
    y <- qbeta(ppoints(case[["n"]]), 2, 5)
    limits <- confint(
      fit_distribution(10 + 5 * y, support = c(10, 15)),
      of = "mean"
    )
    stakes <- 0.9 * 2^-(0:ceiling(log2(0.9 / sqrt(2 * log(40) / length(y)))))
    wealth <- function(mean) {
      mean(vapply(
        c(stakes / mean, -stakes / (1 - mean)),
        function(bet) prod(1 + bet * (y - mean)),
        0
      ))
    }
    expect_close(
      vapply((limits - 10) / 5, wealth, 0),
      c(20, 20),
      relative = 1e-5
    )
    expect_close(
      diff(c(limits)) / 5 / diff(t.test(y)$conf.int),
      case[["ratio"]],
      0.04
    )
  }
})

test_that("the mean of zeros and ones is covered, summed over all outcomes", {
  fits <- lapply(0:25, function(k) {
    fit_distribution(rep(1:0, c(k, 25 - k)), support = 0:1)
  })
  table <- function(verb) {
    t(vapply(fits, function(fit) c(verb(fit, of = "mean")), c(0, 0)))
  }
  expect_gte(least_binomial_coverage(table(confint)), 0.95)
  expect_lt(least_binomial_coverage(table(credible_interval)), 0.9)
})

test_that("the mean's \"anytime\" survives a rule that stops at the first miss", {
  skip_unless_extended()
  ever_missed <- function(p, alpha, limits_at) {
    alive <- 1
    for (n in 1:120) {
      alive <- c(alive * (1 - p), 0) + c(0, alive * p)
      for (k in which(alive > 1e-7) - 1) {
        limits <- limits_at(rep(c(1, 0), c(k, n - k)), alpha)
        alive[k + 1] <- alive[k + 1] * (limits[1] <= p && p <= limits[2])
      }
    }
    1 - sum(alive)
  }
  expect_lte(
    ever_missed(0.3, 0.3, function(y, alpha) betting_limits(y, alpha, TRUE)),
    0.3
  )
  credible <- function(y, alpha) {
    qbeta(c(alpha / 2, 1 - alpha / 2), sum(y) + 0.5, sum(1 - y) + 0.5)
  }
  expect_gt(ever_missed(0.3, 0.3, credible), 0.7)
  fit <- fit_distribution(rep(0:1, 10), support = 0:1)
  expect_close(
    confint(fit, of = "mean", method = "anytime"),
    betting_limits(rep(c(0, 1), 10), 0.05, TRUE),
    1e-9
  )
})

test_that("a one-sample Bayes factor has mean 1 under its null, even a discrete one", {
  null <- c(0.1, 0.65, 0.25)
  outcomes <- all_outcomes(6)
  for (cdf in list(stepfun(0:2, c(0, cumsum(null))), function(t) {
    c(0, cumsum(null))[pmin(pmax(floor(t + 1e-7), -1), 2) + 2]
  })) {
    log_factor <- apply(outcomes, 1, function(k) {
      bayes_test(fit_distribution(rep(0:2, k)), cdf)$log_bayes_factor
    })
    expect_close(
      sum(apply(outcomes, 1, dmultinom, prob = null) / exp(log_factor)),
      1,
      1e-10
    )
  }
  # Four observations make a tree of depth 2; these fill its cells with 3, 0, 1, 0.
  by_hand <- 0.25^4 /
    (beta(4, 2) * beta(7, 4) / beta(4, 4) * beta(5, 4) / beta(4, 4))
  expect_close(
    bayes_test(
      fit_distribution(c(0.1, 0.2, 0.15, 0.6)),
      punif
    )$log_bayes_factor,
    log(by_hand),
    1e-12
  )
  withr::local_seed(4)
  expect_gt(
    bayes_test(fit_distribution(rpois(5000, 3)), "pois", 3)$p_value,
    0.5
  )
  expect_lt(
    bayes_test(fit_distribution(rnorm(1e5, 1)), pnorm)$log_bayes_factor,
    -1e4
  )
})

test_that("the two-sample p-value is that of all permutations, and has power", {
  withr::local_seed(5)
  pooled <- c(1, 2, 2, 3, 5, 8, 9, 9)
  log_factor <- function(first) {
    bayes_test(
      fit_distribution(pooled[first]),
      pooled[-first],
      n_permutations = 19
    )$log_bayes_factor
  }
  exact <- mean(combn(8, 3, log_factor) <= log_factor(1:3) + 1e-9)
  test <- bayes_test(
    fit_distribution(pooled[1:3]),
    fit_distribution(pooled[-1:-3]),
    n_permutations = 9999
  )
  expect_frequency(test$p_value, exact, 9999)
  expect_lt(
    bayes_test(fit_distribution(rnorm(200)), rnorm(200, 0, 2))$p_value,
    0.01
  )
  expect_lt(
    bayes_test(
      fit_distribution(rbinom(500, 1, 0.99)),
      rbinom(500, 1, 0.85)
    )$p_value,
    0.01
  )
  expect_identical(bayes_test(fit_distribution(c(2, 2)), 2)$p_value, 1)
})
