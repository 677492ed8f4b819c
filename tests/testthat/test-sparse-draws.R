x <- c(0.2, -1.9, 2.6, 3.5, 1.2)
se <- c(1, 1, 1.5, 1, 0.5)
n_draws <- 40000

support_frequencies <- function(draws) {
  tabulate(1 + (draws != 0) %*% 2^(seq_len(ncol(draws)) - 1), 2^ncol(draws)) /
    nrow(draws)
}

test_that("supports are drawn with their exact probabilities, and not with a wrong prior's", {
  withr::local_seed(1)
  humps <- c(4, 0, -Inf, -8, -2, 0)
  slab <- all_slabs[[1]]
  beta <- enumerate_supports(
    x,
    se,
    slab,
    beta_binomial_log_prior(5, 1, 6)
  )$probability
  drawn <- function(size) {
    support_frequencies(sample_posterior(
      fit_sparse_means(x, se, size, slab),
      n_draws
    ))
  }
  expect_frequency(drawn(NULL), beta, n_draws)
  expect_frequency(
    drawn(size_custom(humps)),
    enumerate_supports(x, se, slab, humps)$probability,
    n_draws
  )
  expect_failure(expect_frequency(
    drawn(size_beta_binomial(1, 5)),
    beta,
    n_draws
  ))
})

test_that("signals have the exact law, tails included, and are independent", {
  withr::local_seed(2)
  at <- c(-4, -1, -0.01, 0.3, 2, 6)
  for (slab in c(all_slabs, list(slab_laplace(20), slab_cauchy(0.01)))) {
    draws <- sample_posterior(
      fit_sparse_means(x, se, size_custom(log(0:5 == 5)), slab),
      n_draws
    )
    for (i in seq_along(x)) {
      exact <- vapply(
        at,
        function(q) slab_expectation(x[i], se[i], slab, upto = q),
        0
      )
      expect_frequency(ecdf(draws[, i])(at), pmin(exact, 1), n_draws)
    }
    ranks <- apply(draws, 2, rank)
    expect_close(
      cor(cbind(ranks[-1, ], ranks[-n_draws, ])),
      diag(10),
      4.5 / sqrt(n_draws)
    )
  }
})

test_that("draws span several blocks and several humps", {
  withr::local_seed(3)
  n <- 2500
  z <- rnorm(n, sparse_truth(n, 25, 3))
  flat <- signal_count(fit_sparse_means(
    z,
    1,
    size_custom(rep(0, n + 1)),
    slab_normal(0.3)
  ))
  humps <- c(20, 1200, 2450)
  log_prior <- replace(
    rep(-Inf, n + 1),
    humps + 1,
    log(c(0.5, 0.3, 0.2) / flat[humps + 1])
  )
  fit <- fit_sparse_means(z, 1, size_custom(log_prior), slab_normal(0.3))
  signal <- sample_posterior(fit, 3000) != 0
  expect_setequal(rowSums(signal), humps)
  expect_frequency(
    tabulate(match(rowSums(signal), humps)) / 3000,
    c(0.5, 0.3, 0.2),
    3000
  )
  expect_frequency(colMeans(signal), inclusion(fit), 3000)
})

test_that("the credible ball holds its share of the draws", {
  withr::local_seed(4)
  fit <- fit_sparse_means(rnorm(300, sparse_truth(300, 15, 3.5)))
  ball <- credible_set(fit, 0.8)
  expect_gt(mean(apply(sample_posterior(fit, 500), 1, covers, set = ball)), 0.8)
})

test_that("a mean with an infinite standard error is drawn from the prior", {
  withr::local_seed(5)
  for (slab in all_slabs) {
    fit <- fit_sparse_means(
      c(0.3, 5, NA, -1, 2),
      c(Inf, 1, 1, 1, Inf),
      slab = slab
    )
    draws <- sample_posterior(fit, n_draws)
    expect_true(all(is.na(draws[, 3])))
    supports <- enumerate_supports(
      c(0, 5, -1, 0),
      c(1e7, 1, 1, 1e7),
      slab,
      beta_binomial_log_prior(4, 1, 3)
    )
    expect_frequency(
      support_frequencies(draws[, -3]),
      supports$probability,
      n_draws
    )
    beyond_2 <- integrate(
      function(theta) exp(log_slab_density(slab, theta)),
      2,
      Inf
    )$value
    expect_frequency(
      mean(draws[, 1] > 2),
      supports$inclusion[1] * beyond_2,
      n_draws
    )
    expect_close(
      1 - marginal_cdf(fit, 2, 1),
      supports$inclusion[1] * beyond_2,
      1e-5
    )
  }
})

test_that("draws are a matrix named as coef(), which set.seed() fixes", {
  fit <- fit_sparse_means(c(a = 1, b = 4))
  first <- withr::with_seed(6, sample_posterior(fit, 1))
  expect_identical(dimnames(first), list(NULL, c("a", "b")))
  expect_identical(withr::with_seed(6, sample_posterior(fit, 1)), first)
  expect_false(identical(sample_posterior(fit, 20), sample_posterior(fit, 20)))
})
