candidates <- rbind(
  even = c(a = 1, b = 1, c = 1) / 3,
  steep = c(0.7, 0.2, 0.1),
  no_c = c(0.5, 0.5, 0)
)

test_that("a finite posterior and its Bayes factors are the exact sums", {
  counts <- c(a = 5, b = 3, c = 0)
  prior <- c(1, 2, 5) / 8
  likelihood <- apply(candidates, 1, function(p) dmultinom(counts, prob = p))
  fit <- fit_finite(counts, candidates, prior)
  posterior <- prior * likelihood / sum(prior * likelihood)
  expect_equal(candidate_weights(fit), posterior)
  expect_equal(coef(fit), drop(posterior %*% candidates))
  expect_equal(
    bayes_test(fit, function(p) p[["c"]] > 0)$log_bayes_factor,
    log(weighted.mean(likelihood[1:2], prior[1:2]) / likelihood[[3]])
  )
  set.seed(1)
  expect_frequency(
    mean(sample_posterior(fit, 5000)[, "c"] == 0),
    posterior[[3]],
    5000
  )
})

test_that("observations, tables and named counts give one fit", {
  seen <- rep(c("b", "a"), c(3, 5))
  expected <- candidate_weights(fit_finite(c(5, 3, 0), candidates))
  for (x in list(seen, factor(c(seen, NA)), table(seen), c(b = 3, a = 5))) {
    expect_equal(candidate_weights(fit_finite(x, candidates)), expected)
  }
})

test_that("every method covers, at the candidates and away from them", {
  truths <- rbind(simplex_truths, unname(candidates))
  coverage <- function(verb, ...) {
    worst_coverage(9, truths, function(x, truths) {
      set <- verb(fit_finite(x, candidates), level = 0.8, ...)
      apply(truths, 1, covers, set = set)
    })
  }
  for (method in c("exact", "anytime", "theorem")) {
    expect_gte(coverage(confidence_set, method = method), 0.8)
  }
  expect_lt(coverage(credible_set), 0.1)
})

test_that("the theorem's set leaves out a candidate that the data refute", {
  set <- confidence_set(
    fit_finite(c(70, 20, 10), candidates),
    method = "theorem"
  )
  expect_true(covers(set, candidates["steep", ]))
  expect_false(covers(set, candidates["even", ]))
})

test_that("Freedman's posterior settles on the wrong answer, and the set keeps the truth", {
  truth <- c(a = 0.6, b = 0.39, c = 0.01)
  wrong <- c(a = 0.1, b = 0.1, c = 0.8)
  prior <- freedman_prior(wrong, decoys = truth)
  expect_close(coef(fit_finite(c(a = 30, b = 20), prior)), truth, 0.011)
  set.seed(2)
  covered <- replicate(200, {
    fit <- fit_finite(rmultinom(1, 2000, truth)[, 1], prior)
    c(
      candidate_weights(fit)[["wrong"]] == 1,
      covers(confidence_set(fit), truth)
    )
  })
  expect_true(all(covered[1, ]))
  expect_covers_often(covered[2, ], 0.95)
})

test_that("a net prior comes within its least radius of the whole model", {
  model <- t(sapply(seq(0, 1, by = 0.005), dbinom, x = 0:4, size = 4))
  net <- net_prior(model, radii = c(0.4, 0.05))
  affinity <- tcrossprod(sqrt(model), sqrt(net$candidates))
  expect_lte(sqrt(1 - min(apply(affinity, 1, max))), 0.05)
  expect_lt(nrow(net$candidates), 50)
  expect_equal(sum(net$prior), 1)
})

test_that("finite priors refuse what has no answer", {
  expect_refusals({
    fit_finite(c(a = 1, c = 1), candidates["no_c", ])
    fit_finite(c("a", "d"), candidates)
    fit_finite(c(a = 1), 2 * candidates)
    fit_finite(c(a = 1), candidates, prior = 1:2)
    fit_finite(1:3, unname(candidates))
    bayes_test(fit_finite(c(a = 1), candidates), 1:3)
    freedman_prior(c(a = 1, b = 0))
  })
})

test_that("the heavy-tailed series is summed to 1e-10", {
  k <- 2:2e5
  for (a in c(1, 1 + 1e-7, 1.001, 1.3, 5, 50)) {
    # In 1 / log(k), the tail's integral is over a finite range.
    tail <- integrate(
      function(u) u * exp((1 - a) / u),
      0,
      1 / log(2e5 + 0.5),
      rel.tol = 1e-12,
      abs.tol = 1e-14
    )
    expect_close(
      heavy_tail_total(a),
      sum(k^-a / log(k)^3) + tail$value,
      relative = 1e-10
    )
  }
})

test_that("the heavy-tailed model simulates its law, and finds its exponent", {
  set.seed(3)
  model <- heavy_tail_model()
  x <- model$simulate(1, numeric(1e5))
  expect_frequency(
    c(mean(x == 2), mean(x > 1e6)),
    c(1 / (2 * log(2)^3), 1 / (2 * log(1e6)^2)) / heavy_tail_total(1),
    1e5
  )
  set <- confidence_set(fit_model(model, x[1:500]))
  expect_true(covers(set, 1))
  expect_false(covers(set, 1.5))
})
