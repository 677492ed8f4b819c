# A refusal counts as a miss.
ball_coverage <- function(
  theta,
  n_replicates,
  level = 0.95,
  se = 1,
  slab = NULL,
  ...
) {
  extra <- list(...)
  rowMeans(replicate(n_replicates, {
    fit <- fit_sparse_means(rnorm(length(theta), theta, se), se, slab = slab)
    c(
      credible = covers(credible_set(fit, level), theta),
      confidence = tryCatch(
        covers(do.call(confidence_set, c(list(fit, level), extra)), theta),
        credconf_error_assumption = function(error) FALSE
      )
    )
  }))
}

expect_coverage <- function(coverage, level, n_replicates) {
  expect_gte(
    coverage[["confidence"]],
    level - 3 * sqrt(level * (1 - level) / n_replicates)
  )
}

test_that("the constants bound c(theta) everywhere, and tightly", {
  theta <- c(seq(0, 12, by = 0.02), seq(12.1, 45, by = 0.1), 46:120)
  cases <- rbind(
    expand.grid(
      odds = c(1 / 3, 1 / 255, 4^-14),
      lambda = c(2e-4, 0.03, 0.25),
      k = c(1, 1.1, 2)
    ),
    expand.grid(odds = c(10, 1e-3, 1e-12), lambda = c(1e-5, 0.15, 0.4), k = 0)
  )
  for (i in seq_len(nrow(cases))) {
    exact <- do.call(exact_risk_cgf, c(list(theta), cases[i, ]))
    excess <- do.call(risk_cgf(), cases[i, ]) - c(exact[1], max(exact))
    expect_gte(min(excess), 0)
    expect_lt(max(excess), 1e-4 * (cases$lambda[i] + abs(max(exact))))
  }
})

test_that("the radius is the bound of the proof, recentred", {
  withr::local_seed(1)
  se <- runif(200, 0.5, 2)
  fit <- fit_sparse_means(rnorm(200, sparse_truth(200, 60, 1.5) * se, se), se)
  z <- fit$x / se
  alpha <- 0.05 * 0.999
  rules <- adaptive_rules(200, alpha)
  lambda <- sqrt(log(4 / alpha) / 200)
  radii <- vapply(
    1:4,
    function(j) {
      rule <- function(z) {
        coef(fit_sparse_means(
          z,
          1,
          size_beta_binomial(1e15 * 4^-j, 1e15 * (1 - 4^-j))
        ))
      }
      risk <- sum(
        (rule(z) - z)^2 + (rule(z + 1e-4) - rule(z - 1e-4)) / 1e-4 - 1
      )
      c <- max(exact_risk_cgf(
        seq(0, 40, by = 0.02),
        1 / (4^j - 1),
        lambda,
        rules$k[j]
      ))
      sqrt(rules$k[j] * risk + (200 * c + log(4 / alpha)) / lambda) +
        sqrt(sum((rule(z) - coef(fit) / se)^2))
    },
    0
  )
  expect_close(confidence_set(fit)$radius, min(radii), relative = 1e-4)
})

test_that("the radii have their published values", {
  withr::local_seed(2)
  mean_radius <- function(n, n_replicates) {
    mean(replicate(n_replicates, {
      confidence_set(fit_sparse_means(rnorm(
        n,
        sparse_truth(n, n / 100, 5)
      )))$radius
    }))
  }
  expect_close(mean_radius(1e3, 30), 14.6, relative = 0.2)
  expect_lte(mean_radius(1e4, 200) / sqrt(qchisq(0.95, 1e4)), 0.32)
  expect_close(mean_radius(1e5, 5), 73, relative = 0.15)
})

test_that("for a known sparsity, the radius is the proof's and at most the published one", {
  for (case in list(c(n = 1e4, radius = 11.4), c(n = 1e6, radius = 14.6))) {
    rule <- sparse_rule(case[["n"]], 10, 0.05)
    c <- exact_risk_cgf(seq(0, 40, by = 0.02), rule$odds, rule$lambda, 0)
    exact <- ((case[["n"]] - 10) * c[1] + 10 * max(c) + log(20)) / rule$lambda
    expect_close(rule$constant, exact, relative = 1e-4)
    expect_close(sqrt(rule$constant), case[["radius"]] - 0.1, 0.15)
  }
})

test_that("the ball covers where the credible ball fails", {
  withr::local_seed(3)
  coverage <- ball_coverage(rep(0.5, 500), 100)
  expect_coverage(coverage, 0.95, 100)
  expect_lt(coverage[["credible"]], 0.5)
})

test_that("the ball covers at the worst truths", {
  skip_unless_extended()
  withr::local_seed(4)
  for (n in c(1, 10, 1000)) {
    threshold <- sqrt(2 * log(n + 1))
    truths <- list(
      rep(0, n),
      rep(threshold, n),
      sparse_truth(n, ceiling(n / 50), threshold),
      rep(1, n),
      rep(2.3, n),
      rnorm(n, 0, 3),
      rep(1e9, n)
    )
    for (theta in truths) {
      for (level in c(0.5, 0.95)) {
        expect_coverage(ball_coverage(theta, 200, level), level, 200)
      }
    }
  }
  se <- 10^runif(300, -2, 2)
  expect_coverage(
    ball_coverage(3 * se, 200, se = se, slab = slab_normal(0.01)),
    0.95,
    200
  )
})

test_that("the ball for a known sparsity covers, whatever the signals' size", {
  skip_unless_extended()
  withr::local_seed(5)
  for (value in c(0, 2, 3, 3.5, 4, 5, 1e9)) {
    coverage <- ball_coverage(
      sparse_truth(2000, 20, value),
      200,
      max_signals = 20
    )
    expect_coverage(coverage, 0.95, 200)
  }
})

test_that("any sparsity bound from 0 to beyond n gives a ball", {
  withr::local_seed(6)
  fit <- fit_sparse_means(rnorm(1e4))
  radii <- vapply(
    c(0, 1, 10, 1e3, 1e4, 1e9),
    function(q) confidence_set(fit, max_signals = q)$radius,
    0
  )
  expect_false(is.unsorted(radii))
  expect_lt(radii[3], confidence_set(fit)$radius)
})

test_that("the ball stops when the data refute its assumptions", {
  withr::local_seed(7)
  expect_refusal(
    confidence_set(fit_sparse_means(rnorm(1e4, 0, 0.9), 1)),
    "assumption",
    "within 1 of 0"
  )
  light_tails <- rep(c(0.1, -0.1, 1.01), 400)
  expect_refusal(
    confidence_set(fit_sparse_means(light_tails, 1)),
    "assumption",
    "negative"
  )
  fit <- fit_sparse_means(rnorm(1000, sparse_truth(1000, 50, 6)))
  expect_refusal(
    confidence_set(fit, max_signals = 10),
    "assumption",
    "max_signals = 10"
  )
})
