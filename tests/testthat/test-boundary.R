# Draws from the prior's density on [0, 1], by rejection.
draw_shaped <- function(n, bound) {
  walk <- cumsum(c(runif(1, -bound, bound), rnorm(32, 0, sqrt(1 / 32))))
  reflected <- abs((walk - bound) %% (4 * bound) - 2 * bound) - bound
  u <- runif(200 * n)
  u[log(runif(200 * n)) < approx(0:32 / 32, reflected, u)$y - bound][seq_len(n)]
}

test_that("the uniform location posterior is uniform on what the data allow", {
  fit <- fit_boundary(c(2.3, NA, 2.9, 2.5), width = 1)
  expect_close(coef(fit), c(2.1, 3.1), 1e-12)
  expect_close(
    credible_interval(fit, 1, level = 0.9)[1, ],
    c(1.92, 2.28),
    1e-12
  )
  expect_close(confint(fit, 1)[1, ], c(1.9, 2.3), 1e-12)
  set.seed(1)
  draws <- sample_posterior(fit, 2000)
  expect_gt(ks.test(draws[, 1], punif, 1.9, 2.3)$p.value, 1e-3)
  expect_close(draws[, 2], draws[, 1] + 1, 1e-12)
})

test_that("two uniform ends follow their closed form", {
  set.seed(2)
  gap <- -sample_posterior(fit_boundary(0:6 / 6, bound = 0), 4000)[, 1]
  expect_gt(ks.test(gap, function(t) 1 - (1 + t)^-5)$p.value, 1e-3)
})

# Reweighted to the invariant prior, 1 / width, the posterior is calibrated at
# any one position of the ends.
for (known in c(TRUE, FALSE)) {
  test_that(
    paste(
      "the sampler is calibrated if the width is",
      if (known) "known" else "unknown"
    ),
    {
      skip_unless_extended()
      set.seed(3)
      n_fits <- 400
      ranks <- replicate(n_fits, {
        fit <- fit_boundary(draw_shaped(12, 1.5), if (known) 1, bound = 1.5)
        draws <- sample_posterior(fit, 1000)
        weight <- (draws[, 2] - draws[, 1])^-1
        c(
          weighted.mean(draws[, 1] < 0, weight),
          weighted.mean(draws[, 2] < 1, weight)
        )
      })
      for (end in 1:2) {
        expect_frequency(ecdf(ranks[end, ])(1:9 / 10), 1:9 / 10, 2 * n_fits)
      }
    }
  )
}

test_that("the ends are covered where the density is thinnest at them", {
  skip_unless_extended()
  set.seed(4)
  covered <- replicate(80, {
    u <- runif(2000)
    x <- u[abs(u - 0.5) < 0.4 | runif(2000) < exp(-2)][1:300]
    fit <- fit_boundary(x, bound = 1)
    c(
      all(covers(confint(fit), 0:1)),
      covers(confidence_set(fit), 0:1),
      covers(credible_set(fit), 0:1)
    )
  })
  expect_covers_often(covered[1, ], 0.95)
  expect_covers_often(covered[2, ], 0.95)
  expect_lt(mean(covered[3, ]), 0.8)
})

test_that("a known width covers whatever the density", {
  set.seed(5)
  covered <- replicate(100, {
    fit <- fit_boundary(1e6 + rbeta(20, 8, 1), width = 1)
    c(covers(confint(fit, 1), 1e6), covers(credible_interval(fit, 1), 1e6))
  })
  expect_true(all(covered[1, ]))
  expect_lt(mean(covered[2, ]), 0.8)
})

test_that("intervals shrink like 1 / n", {
  widths <- vapply(
    c(1e3, 1e5),
    function(n) {
      fit <- fit_boundary(ppoints(n))
      n * c(diff(confint(fit)[1, ]), diff(credible_interval(fit)[1, ]))
    },
    c(0, 0)
  )
  expect_close(widths[, 1], widths[, 2], relative = 0.3)
})

test_that("boundaries refuse what has no answer", {
  expect_refusals({
    fit_boundary(c(0, 1.5), width = 1)
    fit_boundary(rep(1, 9))
    fit_boundary(c(1, Inf), width = 1)
    fit_boundary(NA_real_, width = 1)
    fit_boundary(1:9, width = -1)
    fit_boundary(1:9, bound = 11)
  })
})
