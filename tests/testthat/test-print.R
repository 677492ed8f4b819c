fit <- fit_sparse_means(
  c(a = 0.3, `b {x}` = -1.1, `50%` = 2.4, d = 6, e = NA, f = 1, g = -0.2),
  se = c(1, 1, 1, 1.5, 1, Inf, 0.5)
)

test_that("each result prints what it is and what it claims", {
  expect_snapshot({
    fit
    summary(fit, n = 3)
    credible_interval(fit, 1:2)
    print(confint(fit, simultaneous = TRUE), n = 6)
    credible_set(fit)
    confidence_set(fit, 0.9, max_signals = 3)
    enlarge(
      new_band(
        1:2,
        c(0, 0.2, 0.6),
        c(0.3, 0.7, 1),
        credible_claim("a test", 0.9)
      ),
      0.1
    )
    bayes_test(fit)
    bayes_test(fit_sparse_means(c(0, 100)))
    size_beta_binomial()
    size_complexity()
    slab_cauchy()
  })
})

test_that("numbers keep the digits that tell the limits apart", {
  expect_snapshot({
    confint(fit_sparse_means(c(1000.5, 0.001), se = 0.001))
    confint(fit_sparse_means(c(3e-12, 9e-12), se = 1e-12))
    confint(fit_sparse_means(c(1, 1e160)))
  })
})

test_that("a large fit prints on one screen, with its largest z-scores", {
  withr::local_seed(1)
  z <- replace(rnorm(1e4), seq(1, 1e4, by = 3), NA)
  large <- fit_sparse_means(z)
  expect_lte(length(format(large)), 12)
  expect_lte(length(format(confint(large))), 20)
  expect_identical(prominent_rows(large, 7)$rows, head(order(-abs(z)), 7))
  expect_output(expect_invisible(print(large)))
})
