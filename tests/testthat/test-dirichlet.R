n_draws <- 1e5

dirichlet_draws <- function(shape, ...) {
  sample_posterior(fit_multinomial(0 * shape, shape), n_draws, ...)
}

test_that("draws have Beta marginals, tails included, and the right covariances", {
  withr::local_seed(1)
  probs <- c(1e-4, 0.01, 0.2, 0.5, 0.8, 0.99, 0.9999)
  for (shape in list(
    c(1, 1, 1),
    c(0.3, 1.01, 2.5, 40),
    c(0.5, 0.5),
    c(1e9, 3e9, 7)
  )) {
    draws <- dirichlet_draws(shape)
    total <- sum(shape)
    for (j in seq_along(shape)) {
      expect_frequency(
        ecdf(draws[, j])(qbeta(probs, shape[j], total - shape[j])),
        probs,
        n_draws
      )
    }
    mean <- shape / total
    exact <- (diag(mean) - outer(mean, mean)) / (total + 1)
    expect_close(
      cov(draws),
      exact,
      10 * sqrt(outer(diag(exact), diag(exact)) / n_draws)
    )
  }
  expect_failure(expect_frequency(
    mean(dirichlet_draws(c(1.05, 1))[, 1] < 0.2),
    0.2,
    n_draws
  ))
})

test_that("tiny shapes give finite draws, with corners in proportion", {
  withr::local_seed(2)
  for (shape in list(rep(2e-5, 3), c(1, 3, 6) * 1e-200)) {
    draws <- dirichlet_draws(shape)
    expect_close(rowSums(draws), rep(1, n_draws), 1e-15)
    expect_frequency(colMeans(draws > 0.5), shape / sum(shape), n_draws)
    logs <- dirichlet_draws(shape, log = TRUE)
    expect_true(all(is.finite(logs) & logs <= 0))
    expect_close(
      colMeans(logs),
      digamma(shape) - digamma(sum(shape)),
      relative = 0.04
    )
  }
  many <- fit_multinomial(numeric(3000), 0.004)
  expect_close(rowSums(sample_posterior(many, 20)), rep(1, 20), 1e-13)
  entropy <- sample_posterior(many, 2000, of = "entropy")
  expect_close(
    mean(entropy),
    coef(many, of = "entropy"),
    4.5 * sd(entropy) / sqrt(2000)
  )
})

test_that("log draws and summaries are those of the same plain draws", {
  for (shape in list(c(0.2, 3, 1, 0, 9), 1:11)) {
    law <- dirichlet_law(as.double(shape))
    draw <- function(...) draw_simplex_law(law, 21, c(1, 2), ...)
    p <- draw("cells")
    center <- shape / sum(shape)
    expect_close(exp(draw("log_cells")), p, 1e-14)
    expect_close(draw("entropy"), -rowSums(p * log(p), na.rm = TRUE), 1e-13)
    expect_close(
      draw("hellinger", sqrt(center)),
      sqrt(1 - sqrt(p) %*% sqrt(center)),
      1e-12
    )
    expect_close(
      draw("total_variation", center),
      colSums(abs(t(p) - center)) / 2,
      1e-14
    )
    expect_close(
      draw("cdf", c(1, 2.5)),
      cbind(p[, 1], p[, 1] + p[, 2] + p[, 3] / 2),
      1e-14
    )
    expect_close(
      withr::with_options(list(credconf.lanes = 1), draw("cells")),
      p,
      1e-14
    )
  }
})

test_that("the number of threads changes no draw", {
  results <- function(threads) {
    withr::local_options(credconf.threads = threads)
    withr::local_seed(3)
    list(
      sample_posterior(fit_multinomial(0:36), 3001),
      sample_posterior(fit_distribution(precip), 1000),
      sample_posterior(
        fit_distribution(precip, polya_tree()),
        5000,
        of = "mean"
      )
    )
  }
  expect_identical(results(1), results(2))
})

test_that("Beta quantiles invert pbeta(), for any shapes", {
  shapes <- expand.grid(
    a = c(0.02, 0.5, 1, 3.3, 1e4, 1e11),
    b = c(1e-5, 0.5, 1, 70, 1e11)
  )
  for (tail in c(0.5, 0.025, 1e-5)) {
    x <- beta_quantile(shapes$a, shapes$b, tail, FALSE)
    below <- function(x) pbeta(x, shapes$a, shapes$b)
    expect_true(all(
      below(x * (1 - 1e-9)) <= tail & below(x * (1 + 1e-9)) >= tail
    ))
  }
  expect_identical(
    c(beta_limits(c(1e-200, 0, 2), c(5, 1, 0), 0.05)),
    c(0, 0, 1, 0, 0, 1)
  )
})

test_that("wide draws do not depend on the threads, or on how many follow", {
  fit <- fit_multinomial(rep(0:3, 5000), 0.5)
  draw <- function(n, threads) {
    withr::with_options(
      list(credconf.threads = threads),
      withr::with_seed(1, sample_posterior(fit, n))
    )
  }
  draws <- draw(27, 2)
  expect_identical(draws, draw(27, 1))
  expect_identical(draws[1:3, ], draw(3, 2))
  expect_close(rowSums(draws), rep(1, 27), 1e-10)
  expect_close(
    rowMeans(matrix(colMeans(draws), 4)),
    (0:3 + 0.5) / 4e4,
    relative = 0.02
  )
})
