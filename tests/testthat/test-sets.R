fit <- fit_sparse_means(c(a = 0.3, b = -2.2, c = 12), se = c(1, 2, 2))
band <- new_band(
  c(1, 2),
  c(0, 0.2, 0.6),
  c(0.3, 0.7, 1),
  credible_claim("a test", 0.9)
)

test_that("a ball holds exactly the points within its radius, in standard errors", {
  ball <- confidence_set(fit)
  direction <- c(1, 2, 2) * c(2, -1, 2) / 3
  expect_true(covers(ball, ball$center + 0.999 * ball$radius * direction))
  expect_false(covers(ball, ball$center + 1.001 * ball$radius * direction))
  expect_false(covers(ball, c(Inf, 0, 12)))
  expect_true(covers(ball, rev(ball$center)))
  expect_identical(ball$center, coef(fit))
  expect_identical(ball$credible_radius, credible_set(fit)$radius)
  expect_gte(ball$radius, ball$credible_radius)
})

test_that("intervals hold their ends, and answer for all rows or for each", {
  intervals <- confint(fit)
  expect_true(covers(intervals, intervals[, "lower"]))
  outside <- intervals[, "upper"] + c(0, 1e-9, 0)
  expect_false(covers(intervals, outside))
  expect_identical(
    covers(intervals, rev(outside), each = TRUE),
    c(a = TRUE, b = FALSE, c = TRUE)
  )
})

test_that("a band checks each step at its start and just before its end", {
  expect_true(covers(band, function(x) punif(x, 0.4, 2.8)))
  expect_false(covers(band, function(x) punif(x, 0.8, 2.8)))
  expect_false(covers(band, function(x) punif(x, 0.4, 2.6)))
  # Jumps at the knots may pass the upper bound of the step before.
  expect_true(covers(band, function(x) pbinom(x, 2, 0.6)))
  expect_true(covers(band, ecdf(1:2)))
  expect_refusal(covers(band, 0.5), "input", "distribution function")
  expect_refusal(covers(band, dnorm), "input", "density")
})

test_that("enlarging adds the radius, remembers the credible set and claims no coverage", {
  credible <- credible_set(fit)
  ball <- enlarge(enlarge(credible, 1), 0.5)
  expect_equal(
    c(ball$radius, ball$credible_radius),
    credible$radius + c(1.5, 0)
  )

  intervals <- enlarge(credible_interval(fit), c(c = 3, a = 1, b = 2))
  expect_close(intervals, credible_interval(fit) + c(-1:-3, 1:3))

  wider <- enlarge(band, 0.35)
  expect_equal(
    wider[c("lower", "upper")],
    list(lower = c(0, 0, 0.25), upper = c(0.65, 1, 1))
  )
  expect_identical(wider$credible_lower, band$lower)

  for (set in list(
    ball,
    intervals,
    wider,
    enlarge(confint(fit), 0),
    enlarge(confidence_set(fit), 0)
  )) {
    expect_output(print(set), "none claimed")
  }
})
