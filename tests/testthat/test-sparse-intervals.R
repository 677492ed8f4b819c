pratt <- function(z, alpha) {
  core_limits(
    fit_sparse_means(z, 1),
    seq_along(z),
    alpha,
    "exact",
    FALSE
  )$limits
}

# A size prior under which each mean is a signal with probability `weight`, so
# that one fit gives the limits at every z.
fixed_weight_fit <- function(z, weight, slab = NULL) {
  fit_sparse_means(
    z,
    1,
    size_beta_binomial(1e15 * weight, 1e15 * (1 - weight)),
    slab
  )
}

test_that("the core has the published limits", {
  expect_close(
    pratt(c(0, 1, 3, 5, 15), 0.05),
    c(-1.660, -0.692, 0.520, 1.988, 12.319, 1.660, 2.658, 4.679, 6.682, 16.682),
    1e-3
  )
})

test_that("the core inverts the exact acceptance intervals, and rounds outwards", {
  theta <- c(seq(-9, 9, by = 0.0437), 0, 14, -25, 33, 60)
  for (alpha in c(0.99, 0.5, 0.2, 0.05, 1e-3, 1e-8, 1e-15, 1e-24)) {
    accepted <- vapply(theta, pratt_acceptance, c(0, 0), alpha)
    slack <- c(
      pratt(accepted[1, ], alpha)[, 2] - theta,
      theta - pratt(accepted[2, ], alpha)[, 1]
    )
    expect_gte(min(slack), 0)
    expect_lt(max(slack), 1e-4)
  }
})

test_that("intervals cover at every theta and level, whatever the prior; credible ones do not", {
  z <- seq(-25, 25, by = 5e-4)
  theta <- seq(-15, 15, by = 0.01)
  fits <- list(
    fixed_weight_fit(z, 0.01),
    fixed_weight_fit(z, 1e-6, slab_cauchy(1)),
    fixed_weight_fit(z, 0.9, slab_normal(2))
  )
  for (fit in fits) {
    for (level in c(0.005, 0.5, 0.9, 0.95, 0.999999)) {
      intervals <- confint(fit, level = level)
      credible <- credible_interval(fit, level = level)
      expect_true(all(
        intervals[, 1] <= credible[, 1] & credible[, 2] <= intervals[, 2]
      ))
      expect_lte(
        max(1 - integrated_coverage(z, intervals, theta)),
        (1 - level) * (1 + 1e-6)
      )
    }
    expect_lt(min(integrated_coverage(z, credible_interval(fit), theta)), 0.5)
  }
})

test_that("with 1% signals the intervals are short on average, and long at the signals", {
  withr::local_seed(1)
  theta <- sparse_truth(1e5, 1e3, 5)
  width <- drop(confint(fit_sparse_means(rnorm(1e5, theta))) %*% c(-1, 1))
  expect_lte(mean(width) / (2 * qnorm(0.975)), 0.88)
  expect_close(
    c(mean(width), mean(width[theta > 0])),
    c(3.39, 5.0),
    c(0.02, 0.1)
  )
})

test_that("simultaneous intervals share the level among all means, whatever `parm`", {
  fit <- fit_sparse_means(c(0.5, NA, 3, -6, 1), c(1, 1, 1, 1, Inf))
  each <- confint(fit, c(1, 3, 4), level = 1 - 0.05 / 3)
  expect_close(confint(fit, simultaneous = TRUE)[c(1, 3, 4), ], each, 1e-9)
  expect_close(confint(fit, 3, simultaneous = TRUE), each[2, ], 1e-9)
})

test_that("simultaneous intervals cover all means at once", {
  withr::local_seed(2)
  theta <- sparse_truth(50, 10, 1.5)
  covered <- replicate(400, {
    fit <- fit_sparse_means(rnorm(50, theta), 1)
    vapply(
      list(confint, credible_interval),
      function(verb) {
        covers(verb(fit, level = 0.8, simultaneous = TRUE), theta)
      },
      TRUE
    )
  })
  expect_gt(mean(covered[1, ]), 0.8 - 3 * sqrt(0.16 / 400))
  expect_lt(mean(covered[2, ]), 0.5)
})

test_that("the p-value of the Bayes factor is valid", {
  withr::local_seed(3)
  p <- replicate(1000, bayes_test(fit_sparse_means(rnorm(20), 1))$p_value)
  expect_true(all(ecdf(p)(c(0.05, 0.2, 0.5)) <= c(0.05, 0.2, 0.5)))
})
