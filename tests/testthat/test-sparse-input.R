test_that("missing rows stay in place, and the others are as if they were absent", {
  x <- c(a = 0.3, b = NA, c = 5, d = -1, e = 2, f = NaN)
  se <- c(1, 0, 2, 0.5, NA, 1)
  kept <- c("a", "c", "d")
  for (size in list(NULL, size_complexity())) {
    fit <- fit_sparse_means(x, se, size)
    clean <- fit_sparse_means(x[kept], c(1, 2, 0.5), size)
    expect_identical(nobs(fit), 3L)
    expect_equal(
      tidy(fit, parm = kept, simultaneous = TRUE),
      tidy(clean, simultaneous = TRUE)
    )
    expect_true(all(is.na(tidy(fit, parm = c(2, 5, 6))[-(1:2)])))
    expect_equal(signal_count(fit), signal_count(clean))
    expect_equal(confidence_set(fit)$radius, confidence_set(clean)$radius)
    expect_equal(bayes_test(fit), bayes_test(clean))
    expect_true(covers(confidence_set(fit), coef(fit)))
    expect_output(print(fit), "3 missing")
  }
})

test_that("the neighbourhood effects keep their 146 missing rows", {
  areas <- read_shared("data/neighbourhood_effects.csv")
  fit <- fit_sparse_means(areas["theta25"], areas["se25"])
  complete <- !is.na(areas$theta25 + areas$se25)
  clean <- fit_sparse_means(areas$theta25[complete], areas$se25[complete])
  expect_identical(unname(is.na(coef(fit))), !complete)
  expect_close(confint(fit)[complete, ], confint(clean), 1e-10)
  expect_output(print(fit), "146 missing")
})

test_that("an infinite standard error gives the prior and an unbounded interval", {
  fit <- fit_sparse_means(c(0.3, 5, -1), c(Inf, 1, 1))
  clean <- fit_sparse_means(c(5, -1))
  expect_equal(tidy(fit)[-1, -1], tidy(clean)[-1], ignore_attr = TRUE)
  expect_identical(confint(fit)[1, ], c(lower = -Inf, upper = Inf))
  p <- (1 + sum(inclusion(clean))) / (1 + 3 + 2)
  expect_close(
    unlist(tidy(fit)[1, c("estimate", "std.error", "inclusion")]),
    c(0, sqrt(8 * p), p),
    1e-12
  )
  expect_close(
    credible_interval(fit, 1),
    c(-1, 1) * qexp(1 - 0.05 / p, 0.5),
    1e-9
  )
  expect_equal(confidence_set(fit)$radius, confidence_set(clean)$radius)
  expect_true(covers(confidence_set(fit), c(1e300, 5, 0)))
})

test_that("estimates give the same fit however they are held", {
  named <- c(g1 = 0.2, g2 = 4, g3 = -1)
  fit <- fit_sparse_means(named)
  held <- list(
    cbind(score = named),
    rbind(named),
    data.frame(score = named),
    as.data.frame(rbind(named)),
    tapply(named, names(named), mean),
    I(named),
    scale(named, FALSE, 1)
  )
  for (x in held) {
    expect_identical(fit_sparse_means(x), fit)
  }
  expect_identical(
    fit_sparse_means(data.frame(z = 1:3)),
    fit_sparse_means(c(1, 2, 3))
  )
  expect_identical(fit_sparse_means(ts(1:3)), fit_sparse_means(c(1, 2, 3)))
  expect_named(coef(fit_sparse_means(c(a = 1, 2, a = 3))), c("a", "2", "a"))
})

test_that("named standard errors are matched by name", {
  x <- c(a = 0.2, b = 4, c = -1)
  fit <- fit_sparse_means(x, 1:3)
  expect_identical(fit_sparse_means(x, c(c = 3, a = 1, b = 2)), fit)
  expect_identical(fit_sparse_means(x, c(se1 = 1, se2 = 2, se3 = 3)), fit)
  expect_refusal(
    fit_sparse_means(x, c(c = 3, a = 1, z = 2)),
    "input",
    "element 3 is \"z\""
  )
})

test_that("bad estimates are refused by argument, position and value", {
  expect_refusal(fit_sparse_means(c(7, -0.4, 0.9), c(0, 1, 1)), "input")
  expect_refusal(
    fit_sparse_means(c(1, 2), c(1, 1e-120), slab = slab_normal(1)),
    "limit"
  )
  expect_refusal(fit_sparse_means(1e300, 1e-10), "limit")
  expect_refusal(fit_sparse_means(seq_len(1e8 + 1)), "limit")
  expect_refusals({
    fit_sparse_means(c(7, -0.4, 0.9), se = c(1, 0, -1))
    fit_sparse_means(c(7, -0.4), se = -1)
    fit_sparse_means(c(-Inf, 0.2, 1))
    fit_sparse_means(1:4, se = 1:2)
    fit_sparse_means(c("1,5", "2,0"))
    fit_sparse_means(factor(c("1.5", "2")))
    fit_sparse_means(1:3, se = c("1", "", "n/a"))
    fit_sparse_means(matrix(1:6, 3))
    fit_sparse_means(c(TRUE, FALSE))
    fit_sparse_means(NULL)
    fit_sparse_means(numeric())
    fit_sparse_means(c(NA, 1), c(1, Inf))
    fit_sparse_means(c(1, 2, 3), c(1, 1, 1e200))
  })
})

test_that("bad priors are refused", {
  expect_refusals({
    fit_sparse_means(1:3, size = 0.1)
    fit_sparse_means(1:3, slab = "cauchy")
    fit_sparse_means(c(1, NA, 3), size = size_custom(rep(0, 4)))
    size_custom(c(0, NA))
    size_custom(c(-Inf, -Inf))
    size_beta_binomial(0, 1)
    slab_laplace(-1)
    bayes_test(fit_sparse_means(1, size = size_custom(c(0, -Inf))))
    bayes_test(fit_sparse_means(1), null = 2)
  })
})

test_that("data that look nothing like z-scores are pointed out, unless `se` was given", {
  withr::local_seed(1)
  for (x in list(
    rnorm(20, 0, 0.01),
    rnorm(500, 0, 0.3),
    runif(100),
    rnorm(50, 0, 10),
    100 + 1:10
  )) {
    expect_warning(
      fit_sparse_means(x),
      "z-scores",
      class = "credconf_warning_scale"
    )
    expect_no_warning(fit_sparse_means(x, se = 1))
  }
  for (x in list(
    0.01,
    30,
    rnorm(10),
    rnorm(1e4, 0, 1.2),
    rnorm(1e4, sparse_truth(1e4, 3e3, 8))
  )) {
    expect_no_warning(fit_sparse_means(x))
  }
})
