counts <- rbind(c(5, 1, 0), c(2, 0, 3), c(1, 1, 7))
fit <- fit_markov(counts = counts, states = c("a", "b", "c"))
shape <- counts + 1 / 3

test_that("the rows are independent Dirichlet, named from and to", {
  withr::local_seed(1)
  expect_close(transition_matrix(fit), shape / rowSums(shape), 1e-15)
  expect_identical(coef(fit)[["b->c"]], transition_matrix(fit)["b", "c"])
  expect_close(
    credible_interval(fit, "b->c"),
    qbeta(c(0.025, 0.975), 10 / 3, 8 / 3),
    1e-10
  )
  draws <- sample_posterior(fit, 20000)
  expect_frequency(
    rowMeans(
      t(draws) <
        c(qbeta(0.3, t(shape), rep(rowSums(shape), each = 3) - t(shape)))
    ),
    rep(0.3, 9),
    20000
  )
  expect_close(
    cor(draws[, 1:3], draws[, 4:9]),
    matrix(0, 3, 6),
    4.5 / sqrt(20000)
  )
  ball <- credible_set(fit, 0.8)
  expect_close(mean(apply(draws[1:3000, ], 1, covers, set = ball)), 0.8, 0.045)
})

test_that("stationary draws solve their matrices, with transient states at 0", {
  matrices <- withr::with_seed(2, sample_posterior(fit, 20))
  expected <- t(apply(matrices, 1, function(p) {
    exact_stationary(matrix(p, 3, byrow = TRUE))
  }))
  expect_close(
    withr::with_seed(2, sample_posterior(fit, 20, "stationary")),
    expected,
    1e-9
  )
  trapped <- fit_markov(c("a", "b", "a", "c"), absorbing = "c")
  expect_identical(unname(coef(trapped, of = "stationary")), c(0, 0, 1))
  tiny <- sample_posterior(
    fit_markov("a", letters[1:4], 1e-5),
    200,
    "stationary"
  )
  expect_close(rowSums(tiny), rep(1, 200), 1e-12)
})

test_that("predictions average the powers of the matrix, and simulations follow it", {
  urn <- function(to) {
    sum(
      shape[1, ] /
        7 *
        (shape[, to] + c(to == 1, 0, 0)) /
        (rowSums(shape) + c(1, 0, 0))
    )
  }
  ahead <- predict(fit, 2:1, from = "a")
  expect_close(
    ahead,
    rbind(vapply(1:3, urn, 0), shape[1, ] / 7),
    c(0.015, 1e-15)
  )
  expect_identical(
    predict(fit_markov(c("x", "y", NA))),
    predict(fit_markov(c("x", "y")), from = "y")
  )
  paths <- simulate(fit, 4000, seed = 3, n = 3, from = "a")
  expect_frequency(table(unlist(paths[3, ])) / 4000, vapply(1:3, urn, 0), 4000)
  sure <- fit_markov(counts = counts * 1e9)
  expect_close(
    transition_matrix(fit_markov(simulate(
      sure,
      1,
      seed = 4,
      n = 1e5,
      from = 1
    ))),
    counts / rowSums(counts),
    0.025
  )
})

test_that("the Choquet posterior matches a direct sum, for two and three states", {
  withr::local_seed(5)
  cases <- list(
    list(rbind(c(4, 0), c(1, 3)), 0.5),
    list(rbind(c(2, 0, 0), c(0, 1, 1), c(0, 0, 0)), 2)
  )
  for (case in cases) {
    n <- case[[1]]
    k <- nrow(n)
    moment <- function(...) {
      more <- matrix(tabulate(c(...), k^2), k, byrow = TRUE)
      choquet_moment(n + more, case[[2]]) / choquet_moment(n, case[[2]])
    }
    choquet <- fit_markov(counts = n, prior = choquet_prior(case[[2]]))
    draws <- sample_posterior(choquet, 1e5)
    exact <- c(vapply(seq_len(k^2), moment, 0), moment(1, 1), moment(1, k + 1))
    expect_close(
      colMeans(cbind(draws, draws[, 1]^2, draws[, 1] * draws[, k + 1])),
      exact,
      0.007
    )
    expect_close(coef(choquet), exact[seq_len(k^2)], 0.03)
    expect_output(print(choquet), "R-hat at most 1.0")
  }
  dirichlet <- coef(fit_markov(counts = cases[[1]][[1]], prior = 0.25))
  expect_gt(
    max(abs(
      dirichlet -
        coef(fit_markov(counts = cases[[1]][[1]], prior = choquet_prior(0.5)))
    )),
    0.01
  )
})

test_that("the Choquet sampler recovers its prior, and follows large counts", {
  withr::local_seed(6)
  prior <- sample_posterior(
    fit_markov("a", c("a", "b", "c"), choquet_prior(3), impossible = "a->c"),
    20000
  )
  expect_frequency(
    colMeans(prior[, c(1, 5)] < 0.2),
    pbeta(0.2, c(1.5, 1), c(1.5, 2)),
    20000
  )
  expect_true(all(prior[, 3] == 0))
  large <- fit_markov(
    counts = 1e5 * rbind(c(7, 3), c(4, 6)),
    prior = choquet_prior()
  )
  expect_close(
    tidy(large)$std.error,
    sqrt(c(0.21, 0.21, 0.24, 0.24) / 1e6),
    relative = 0.1
  )
  expect_true(covers(confidence_set(large), rbind(c(0.7, 0.3), c(0.4, 0.6))))
  expect_true(covers(credible_set(large), rbind(c(0.7, 0.3), c(0.4, 0.6))))
})

test_that("the diagnostics tell mixed chains from slow and stuck ones", {
  withr::local_seed(7)
  interleaved <- function(rho, shift = 0) {
    cbind(c(
      t(replicate(4, stats::filter(rnorm(2000), rho, "recursive"))) + shift
    ))
  }
  expect_close(chain_diagnostics(interleaved(0), 4)$ess, 8000, relative = 0.15)
  expect_close(
    chain_diagnostics(interleaved(0.8), 4)$ess,
    8000 / 9,
    relative = 0.3
  )
  stuck <- chain_diagnostics(interleaved(0, c(0, 0, 0, 1)), 4)
  expect_warning(
    check_convergence(stuck),
    class = "credconf_warning_convergence"
  )
})

test_that("matrices plot from 2 to 50 states, and beyond as intervals", {
  withr::local_pdf(NULL)
  withr::local_seed(8)
  for (k in c(1, 2, 7, 50, 70)) {
    expect_silent(plot(fit_markov(sample(k, 500, TRUE), 1:k)))
  }
  expect_silent(plot(fit, c("a->b", "c->a")))
})
