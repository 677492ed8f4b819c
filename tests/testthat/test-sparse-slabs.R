cases <- expand.grid(
  z = c(0, -0.3, 0.375, 1.7, -4, 7.99, 8.01, -13, 27.9, 30),
  width = c(1e-9, 1e-3, 0.11, 1, 8.3, 8.5, 1e4)
)
slab_of_width <- list(
  laplace = function(width) slab_laplace(1 / width),
  cauchy = slab_cauchy,
  normal = slab_normal
)

for (family in names(slab_of_width)) {
  test_that(
    paste(
      "the",
      family,
      "slab's factor and moments match quadrature, at any width"
    ),
    {
      for (i in seq_len(nrow(cases))) {
        z <- cases$z[i]
        slab <- slab_of_width[[family]](cases$width[i])
        mean <- slab_expectation(z, 1, slab, identity)
        central <- vapply(
          2:4,
          function(k) slab_expectation(z, 1, slab, function(t) (t - mean)^k),
          0
        )
        log_factor <- log(slab_integral(z, 1, slab))
        for (lanes in c(1, 4, 8)) {
          withr::local_options(credconf.lanes = lanes)
          found <- slab_moments(list(x = z, se = 1, slab = slab), higher = TRUE)
          expect_close(
            unlist(found),
            c(log_factor, mean, central),
            absolute = c(1e-11, 1e-11 * sqrt(central[1]), 0, 1e-8, 1e-8),
            relative = c(1e-13, 1e-11, 1e-9, 1e-8, 1e-8)
          )
        }
      }
    }
  )

  test_that(
    paste(
      "the",
      family,
      "slab's distribution and quantile functions match quadrature"
    ),
    {
      probs <- c(1e-12, 0.025, 0.4, 0.5, 0.9, 0.9999)
      for (i in seq_len(nrow(cases))) {
        z <- cases$z[i]
        slab <- slab_of_width[[family]](cases$width[i])
        fit <- fit_sparse_means(z, 1, size_custom(c(-Inf, 0)), slab)
        quantiles <- c(marginal_quantile(fit, probs))
        exact <- vapply(
          quantiles,
          function(q) slab_integral(z, 1, slab, upto = q),
          0
        ) /
          slab_integral(z, 1, slab)
        expect_close(exact, probs, relative = 1e-8)
        expect_close(marginal_cdf(fit, quantiles), probs, relative = 1e-8)
      }
    }
  )
}

test_that("huge estimates keep their means, under any standard error", {
  x <- c(rep(0.1, 40), 9, -20, 45, 1e160)
  for (se in c(1, 0.3)) {
    for (size in list(NULL, size_complexity())) {
      fit <- fit_sparse_means(x, se, size, slab_laplace(0.5))
      expect_close(
        coef(fit)[41:43],
        c(9, -20, 45) - c(1, -1, 1) * se^2 / 2,
        1e-9
      )
      expect_identical(coef(fit)[[44]], 1e160)
      expect_true(all(inclusion(fit) > 0 & inclusion(fit) <= 1))
    }
  }
  cauchy <- fit_sparse_means(x, 1, slab = slab_cauchy(1))
  expect_close(
    coef(cauchy)[42],
    slab_expectation(-20, 1, slab_cauchy(1), identity),
    1e-10
  )
  expect_identical(coef(cauchy)[[44]], 1e160)
  normal <- fit_sparse_means(x, 1, slab = slab_normal(3))
  expect_close(coef(normal)[42:44], 0.9 * x[42:44], relative = 1e-14)
})

test_that("no verb gives NaN at the edges of the range", {
  x <- c(0, 1e-300, -3, 9, 45, -1e20, 1e160, 1e-90, 1e90)
  se <- c(rep(1, 7), 1e-99, 1e99)
  for (slab in all_slabs) {
    fit <- fit_sparse_means(x, se, slab = slab)
    expect_false(anyNA(tidy(fit, simultaneous = TRUE)))
    expect_false(anyNA(marginal_cdf(fit, c(-Inf, -1e300, 0, 1, 1e300, Inf))))
    expect_true(all(is.finite(sample_posterior(fit, 50))))
    expect_false(is.na(confidence_set(fit)$radius))
    expect_identical(bayes_test(fit)$p_value, 0)
  }
})
