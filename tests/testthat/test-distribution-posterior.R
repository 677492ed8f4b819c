x <- c(1, 1, 1, 2.5, 4, 4, 7.2)
n_draws <- 20000
process <- fit_distribution(
  x,
  dirichlet_process(3, "gamma", shape = 2, scale = 2)
)
tree <- fit_distribution(x, polya_tree(0.5, pexp, rate = 0.25, depth = 2))
measure <- function(t) 3 * pgamma(t, 2, scale = 2) + 7 * ecdf(x)(t)

# The tree's four cells hold 3, 1, 2 and 1 of the observations.
exact_leaves <- function(n) {
  first <- rbeta(n, 0.5 + 4, 0.5 + 3)
  left <- rbeta(n, 2 + 3, 2 + 1)
  right <- rbeta(n, 2 + 2, 2 + 1)
  cbind(
    first * left,
    first * (1 - left),
    (1 - first) * right,
    (1 - first) * (1 - right)
  )
}

test_that("a Dirichlet process gives F its Beta marginals and covariances", {
  withr::local_seed(1)
  at <- c(4, 0.5, 1, 9)
  a <- measure(at)
  draws <- sample_posterior(process, n_draws, of = "cdf", at = at)
  for (p in c(0.01, 0.5, 0.99)) {
    expect_frequency(
      rowMeans(t(draws) <= qbeta(p, a, 10 - a)),
      rep(p, 4),
      n_draws
    )
  }
  expect_close(
    cov(draws),
    (outer(a, a, pmin) / 10 - outer(a, a) / 100) / 11,
    0.001
  )
  expect_close(
    credible_interval(process, of = "cdf", at = at),
    qbeta(rep(c(0.025, 0.975), each = 4), a, 10 - a),
    1e-9
  )
  expect_close(predict(process, at), a / 10, 1e-14)
})

test_that("a Dirichlet process's quantiles are drawn with their exact joint law", {
  withr::local_seed(2)
  draws <- sample_posterior(process, n_draws, of = "quantile", at = c(0.7, 0.2))
  t <- c(0.3, 0.999, 1, 2, 4, 6, 12)
  expect_frequency(
    ecdf(draws[, 1])(t),
    1 - pbeta(0.7, measure(t), 10 - measure(t)),
    n_draws
  )
  expect_frequency(
    ecdf(draws[, 2])(t),
    1 - pbeta(0.2, measure(t), 10 - measure(t)),
    n_draws
  )
  between <- pbeta(0.7, measure(2), 10 - measure(2)) -
    pbeta(0.2, measure(2), 10 - measure(2))
  expect_frequency(mean(draws[, 2] <= 2 & draws[, 1] > 2), between, n_draws)
  limits <- credible_interval(
    process,
    level = 0.9,
    of = "quantile",
    at = c(0.05, 0.2)
  )
  expect_close(
    1 - pbeta(0.05, measure(limits[1]), 10 - measure(limits[1])),
    0.05,
    1e-9
  )
  expect_identical(limits[2, ], c(lower = 1, upper = 2.5))
  quartiles <- coef(process)
  expect_true(all(
    measure(quartiles + 1e-9) >= 2.5 * 1:3 &
      measure(quartiles - 1e-9) < 2.5 * 1:3
  ))
})

test_that("a Dirichlet process's mean has its exact moments", {
  withr::local_seed(3)
  first <- (sum(x) + 3 * 4) / 10
  variance <- ((sum(x^2) + 3 * 24) / 10 - first^2) / 11
  draws <- sample_posterior(process, n_draws, of = "mean")
  expect_close(coef(process, of = "mean"), first, 1e-4)
  expect_close(
    c(mean(draws), var(c(draws))),
    c(first, variance),
    c(4.5 * sqrt(variance / n_draws), 0.07 * variance)
  )

  large <- fit_distribution(rexp(2e4))
  exact <- sample_posterior(large, 2000, of = "mean")
  expect_close(
    credible_interval(large, level = 0.8, of = "mean"),
    quantile(exact, c(0.1, 0.9)),
    0.2 * sd(exact)
  )
})

test_that("a Polya tree matches its Beta splits", {
  withr::local_seed(4)
  exact <- exact_leaves(n_draws)
  cuts <- qexp(1:3 / 4, 0.25)
  cells <- sample_posterior(tree, n_draws, of = "cells", at = cuts)
  expect_close(
    c(colMeans(cells), cov(cells)),
    c(colMeans(exact), cov(exact)),
    rep(c(0.006, 0.001), c(4, 16))
  )
  leaves <- c(4.5 / 8 * c(5, 3) / 8, 3.5 / 8 * c(4, 3) / 7)
  expect_close(coef(tree, of = "cells", at = cuts), leaves, 1e-12)
  t <- c(0.5, 2, 4, 9)
  expect_close(predict(tree, t, "density"), 4 * leaves * dexp(t, 0.25), 1e-12)
  expect_close(predict(tree, predict(tree, t), "quantile"), t, 1e-10)

  inside <- 4 * pexp(2, 0.25) - 1
  quantiles <- sample_posterior(tree, n_draws, of = "quantile", at = 0.4)
  expect_close(
    mean(quantiles <= 2),
    mean(exact[, 1] + inside * exact[, 2] >= 0.4),
    0.02
  )
  within <- vapply(
    1:4,
    function(k) 4 * integrate(qexp, (k - 1) / 4, k / 4, rate = 0.25)$value,
    0
  )
  expect_close(
    credible_interval(tree, level = 0.8, of = "mean"),
    quantile(exact %*% within, c(0.1, 0.9)),
    0.12
  )
})

test_that("both priors are tailfree: cells depend on their counts alone", {
  moved <- c(0.2, 0.9, 1.1, 1.3, 3, 5.5, 20)
  cuts <- qexp(1:3 / 4, 0.25)
  process_cells <- function(x) {
    credible_interval(
      fit_distribution(x, dirichlet_process(2, "exp")),
      of = "cells",
      at = cuts
    )
  }
  expect_identical(process_cells(moved), process_cells(x))
  same_counts <- fit_multinomial(c(3, 1, 2, 1), 2 * diff(pexp(c(0, cuts, Inf))))
  expect_close(process_cells(x), credible_interval(same_counts), 1e-9)
  tree_cells <- function(x) {
    coef(
      fit_distribution(x, polya_tree(1, pexp, 0.25, depth = 6)),
      of = "cells",
      at = cuts
    )
  }
  expect_close(tree_cells(moved), tree_cells(x), 1e-13)
})

test_that("simulated samples have the predictive law, and share a distribution", {
  for (fit in list(process, tree)) {
    samples <- as.matrix(simulate(fit, 4000, seed = 5, n = 3))
    expect_frequency(
      ecdf(samples[3, ])(c(0.7, 1, 5)),
      predict(fit, c(0.7, 1, 5)),
      4000
    )
    second_moment <- mean(
      withr::with_seed(6, sample_posterior(fit, 1e5, "cdf", 2))^2
    )
    expect_frequency(
      mean(samples[1, ] <= 2 & samples[3, ] <= 2),
      second_moment,
      4000
    )
  }
  withr::local_seed(7)
  state <- .Random.seed
  expect_identical(simulate(process, seed = 1), simulate(process, seed = 1))
  expect_identical(.Random.seed, state)
})

test_that("a base gives the same posterior by name, by function, or as one's own", {
  results <- function(prior) {
    fit <- fit_distribution(x, prior, c(0.5, 30))
    c(
      coef(fit),
      coef(fit, of = "mean"),
      credible_interval(fit, of = "quantile", at = 0.95)
    )
  }
  by_name <- results(dirichlet_process(5, "gamma", shape = 3))
  expect_identical(results(dirichlet_process(5, pgamma, shape = 3)), by_name)
  expect_close(
    results(dirichlet_process(5, function(t) pgamma(t, 3))),
    by_name,
    1e-7
  )
  expect_close(
    results(dirichlet_process(5, function(t) ppois(t, 4))),
    results(dirichlet_process(5, "ppois", 4)),
    1e-9
  )
  density <- function(base) {
    predict(
      fit_distribution(x, polya_tree(1, base), c(0, 9)),
      c(0.3, 3),
      "density"
    )
  }
  expect_close(density(function(t) plogis(t)), density("logis"), 1e-8)
})

test_that("a change of units changes nothing else", {
  for (prior in list(dirichlet_process(), polya_tree())) {
    base <- fit_distribution(precip, prior)
    for (unit in c(1e-200, 2.54, 1e200)) {
      fit <- fit_distribution(precip * unit, prior)
      expect_close(confint(fit) / unit, confint(base), 1e-9)
      expect_close(
        credible_interval(fit, of = "mean") / unit,
        credible_interval(base, of = "mean"),
        1e-9
      )
      expect_close(confidence_set(fit)$lower, confidence_set(base)$lower, 1e-9)
    }
  }
})

test_that("samples at the edges work with every verb", {
  withr::local_pdf(NULL)
  for (sample in list(3, c(0, 0, 0), c(1, 1, 1, 2, 4, 4), c(NA, 1e-5, 1e9))) {
    for (prior in list(
      dirichlet_process(),
      dirichlet_process(2.5),
      polya_tree()
    )) {
      fit <- fit_distribution(sample, prior)
      expect_false(anyNA(c(
        unlist(tidy(fit)[-1]),
        sample_posterior(fit, 5, "mean"),
        unlist(simulate(fit))
      )))
      expect_silent(plot(fit))
      expect_output(
        print(summary(fit)),
        if (anyNA(sample)) "1 missing" else "observation"
      )
    }
  }
  expect_silent(plot(tree, type = "density"))
  skip_if_not_installed("ggplot2")
  expect_silent(print(ggplot2::autoplot(tree)))
})

test_that("bad samples, priors and requests are refused", {
  expect_refusals({
    fit_distribution(c(1, Inf))
    fit_distribution(c(NA, NA))
    fit_distribution(c(0.5, 1.2), support = c(0, 1))
    fit_distribution(x, support = c(1, 0))
    fit_distribution(x, "polya_tree")
    fit_distribution(x, polya_tree(1, "pois", 3))
    fit_distribution(c(-1, 2), polya_tree(1, "exp"))
    dirichlet_process(0)
    dirichlet_process(1, "gauss")
    dirichlet_process(1, dnorm)
    dirichlet_process(mean = 3)
    confint(process, of = "mean")
    confint(process, of = "cdf")
    confint(process, of = "quantile", at = 50)
    confint(process, of = "cells", at = 2:1)
    confint(process, method = "anytime")
    predict(process, 1, "density")
    bayes_test(process)
  })
})
