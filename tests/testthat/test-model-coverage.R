design <- withr::with_seed(
  1,
  matrix(rnorm(60), 30) %*% chol(rbind(c(1, 0.98), c(0.98, 1)))
)
regression <- regression_model(design)
truth <- c(a = 1, b = -1)

test_that("mean-field draws cover far too rarely; the set from the same draws covers", {
  withr::local_seed(2)
  audit <- audit_coverage(
    truth,
    function(theta) regression$simulate(theta),
    function(data) fit_model(regression, data, mean_field_draws(design, data)),
    60,
    joint = TRUE
  )
  expect_lt(audit$coverage[1], 0.6)
  expect_gte(audit$coverage[2], 0.95)
})

test_that("a wrong prior, a wall and deliberately bad draws do not break coverage", {
  skip_unless_extended()
  withr::local_seed(3)
  wrong <- normal_model(-2, 0.2)
  uniform <- uniform_model()
  cases <- list(
    list(function(mean) rnorm(10, mean), function(data) fit_model(wrong, data)),
    list(function(mean) rnorm(10, mean), function(data) {
      fit_model(wrong, data, rnorm(30, 40, 1e-3))
    }),
    list(function(end) runif(10, 0, end), function(data) {
      fit_model(uniform, data, 9 + rexp(30))
    })
  )
  for (case in cases) {
    audit <- audit_coverage(1, case[[1]], case[[2]], 40, level = 0.8)
    expect_lt(audit$coverage[1], 0.3)
    expect_gte(audit$coverage[2], 0.8)
  }
})

test_that("the estimate of the prior predictive is unbiased, even from bad draws", {
  withr::local_seed(4)
  model <- normal_model()
  estimates <- replicate(
    30,
    exp(fit_model(model, c(1, 3), rnorm(30, -5, 0.1))$log_predictive$log)
  )
  expect_close(
    mean(estimates),
    exp(-1 - (log(201) + 4 / 100.5) / 2),
    4.5 * sd(estimates) / sqrt(30)
  )
})

test_that("the minimal interval is near the exact enlargement, and much shorter", {
  withr::local_seed(5)
  data <- rnorm(5, 1)
  for (prior in list(c(0, 10), c(-1, 0.5))) {
    model <- normal_model(prior[1], prior[2])
    fit <- fit_model(model, data)
    shrink <- 5 / (5 + 1 / prior[2]^2)
    center <- prior[1] + shrink * (mean(data) - prior[1])
    half <- qnorm(0.9) * sqrt(shrink / 5)
    expect_close(
      quadrature_interval(model, data, 0.2),
      center + c(-1, 1) * half,
      0.02
    )
    theta <- seq(-4, 6, by = 1e-3)
    bias <- (1 - shrink) * (prior[1] - theta)
    far <- abs(center - theta)
    p_value <- pnorm(-far, bias, shrink / sqrt(5)) +
      pnorm(-far, -bias, shrink / sqrt(5))
    minimal <- confint(fit, level = 0.8, method = "minimal")
    expect_close(minimal, range(theta[p_value > 0.2 | far < half]), 0.16)
    expect_lt(diff(c(minimal)), 0.75 * diff(c(confint(fit, level = 0.8))))
  }
})

test_that("calibration widens mean-field intervals and balls to about the right size", {
  withr::local_seed(6)
  data <- regression$simulate(truth)
  fit <- fit_model(regression, data, function(data) {
    mean_field_draws(design, data, 200)
  })
  calibrated <- confint(fit, level = 0.8, method = "calibrated")
  exact_sd <- sqrt(diag(solve(crossprod(design) + diag(1 / 25, 2))))
  expect_close(
    calibrated %*% c(-1, 1),
    2 * qnorm(0.9) * exact_sd,
    relative = 0.3
  )
  expect_output(print(calibrated), "NOT proved")
  ball <- confidence_set(fit, 0.8, method = "calibrated")
  expect_gt(ball$radius, 2 * ball$credible_radius)
})
