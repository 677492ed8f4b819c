limits_of <- function(intervals) c(intervals[, 1], intervals[, 2])

test_that("the flat prior gives the answers of lm()", {
  cars <- transform(mtcars, gear = as.character(gear), manual = am == 1)
  cars$wt[3] <- NA
  formulas <- c(
    mpg ~ wt * gear,
    log(mpg) ~ 0 + manual + poly(hp, 2),
    mpg ~ wt + offset(hp / 100),
    mpg ~ 1
  )
  for (formula in formulas) {
    fit <- fit_regression(formula, cars)
    peer <- lm(formula, cars)
    expect_equal(coef(fit), coef(peer))
    expect_equal(nobs(fit), nobs(peer))
    expect_close(limits_of(confint(fit)), confint(peer), 1e-9)
    expect_equal(predict(fit), fitted(peer))
    expect_equal(predict(fit, cars[1:5, ]), predict(peer, cars[1:5, ]))
    expect_close(
      limits_of(confint(fit, of = "mean", at = cars[1:2, ])),
      predict(peer, cars[1:2, ], interval = "confidence")[, -1],
      1e-9
    )
  }
})

test_that("the Longley coefficients match their certified values", {
  # From NIST's Statistical Reference Datasets, in R's units.
  expect_close(
    coef(fit_regression(Employed ~ ., longley)),
    c(
      -3482.25863459582,
      0.0150618722713733,
      -0.0358191792925910,
      -0.0202022980381683,
      -0.0103322686717359,
      -0.0511041056535807,
      1.82915146461355
    ),
    relative = 1e-11
  )
})

test_that("many rows give the same answer on any number of threads", {
  set.seed(1)
  data <- data.frame(matrix(rnorm(30011 * 5), ncol = 5))
  fit <- fit_regression(X1 ~ ., data)
  expect_equal(coef(fit), coef(lm(X1 ~ ., data)), tolerance = 1e-11)
  withr::local_options(credconf.threads = 1)
  expect_identical(coef(fit_regression(X1 ~ ., data)), coef(fit))
})

test_that("the g-prior follows its closed form", {
  fit <- fit_regression(dist ~ speed, cars, g_prior(4))
  x <- cars$speed - mean(cars$speed)
  slope <- sum(x * cars$dist) / sum(x^2)
  r_squared <- cor(cars)[2]^2
  scale <- sqrt(var(cars$dist) * (1 - 0.8 * r_squared) * 0.8 / sum(x^2))
  expect_close(
    credible_interval(fit, "speed")[1, ],
    0.8 * slope + scale * qt(c(0.025, 0.975), 49),
    1e-10
  )
  set.seed(2)
  draws <- sample_posterior(fit, 4000)[, "speed"]
  expect_gt(ks.test((draws - 0.8 * slope) / scale, pt, 49)$p.value, 1e-3)
  expect_equal(
    bayes_test(fit)$log_bayes_factor,
    49 / 2 * log1p(4 * (1 - r_squared)) - 48 / 2 * log(5)
  )
})

test_that("confidence sets cover where the prior shrinks too far", {
  set.seed(3)
  covered <- replicate(300, {
    x <- runif(12)
    fit <- fit_regression(
      y ~ x,
      list(x = x, y = rnorm(12, 1 + 30 * x)),
      g_prior(1)
    )
    c(
      covers(confint(fit, 2), 30),
      covers(confidence_set(fit), c(1, 30)),
      covers(credible_interval(fit, 2), 30)
    )
  })
  expect_covers_often(covered[1, ], 0.95)
  expect_covers_often(covered[2, ], 0.95)
  expect_lt(mean(covered[3, ]), 0.5)
})

test_that("a curve is the Gaussian process posterior of the best scale", {
  set.seed(4)
  x <- c(0, 1, runif(38))
  y <- rnorm(40, sin(7 * x), 0.3)
  fit <- fit_regression(y ~ x, prior = series_prior(2, 12), sigma = 0.3)
  terms <- cbind(
    2 * x - 1,
    (2 * x - 1)^2,
    cospi(outer(x, 1:9)) %*% diag((1:9)^-2.5)
  )
  # A wide prior on the constant stands for the flat one.
  priors <- lapply(10^seq(-3, 3, by = 0.25), function(scale) {
    1e6 + scale^2 * tcrossprod(terms)
  })
  misfit <- vapply(
    priors,
    function(prior) {
      c(determinant(prior + diag(40))$modulus) +
        sum(y * solve(prior + diag(40), y)) / 0.09
    },
    0
  )
  best <- priors[[which.min(misfit)]]
  smoother <- best %*% solve(best + diag(40))
  expect_close(predict(fit), smoother %*% y, 1e-6)
  expect_close(
    tidy(fit, conf.int = FALSE)$std.error,
    0.3 * sqrt(diag(smoother)),
    1e-6
  )
  expect_equal(
    unname(predict(fit, list(x = c(x[3], 2)))),
    c(predict(fit)[[3]], NA)
  )
})

test_that("the ball covers a curve far rougher than the prior expects", {
  set.seed(5)
  x <- ppoints(300)
  for (truth in list(
    sin(3 * x) + 0.6 * (-1)^(1:300),
    3 * (abs(x - 0.5) < 0.01)
  )) {
    covered <- replicate(60, {
      fit <- fit_regression(
        rnorm(300, truth) ~ x,
        prior = series_prior(3, 20),
        sigma = 1
      )
      c(covers(confidence_set(fit), truth), covers(credible_set(fit), truth))
    })
    expect_covers_often(covered[1, ], 0.95)
    expect_lt(mean(covered[2, ]), 0.5)
  }
})

test_that("a fit does not keep the data of the function that made it", {
  make <- function(unused) fit_regression(dist ~ I(speed^power), cars)
  power <- 2
  fit <- unserialize(serialize(make(runif(1e5)), NULL))
  expect_lt(length(serialize(fit, NULL)), 2e4)
  expect_equal(predict(fit, cars), predict(lm(dist ~ I(speed^2), cars), cars))
})

test_that("regression refuses what it cannot do", {
  curve <- fit_regression(dist ~ speed, cars, series_prior())
  expect_refusals({
    fit_regression(~speed, cars)
    fit_regression(dist ~ speed + I(2 * speed), cars)
    fit_regression(dist ~ group, cbind(cars, group = "a"))
    fit_regression(dist ~ I(1 / (speed - 4)), cars)
    fit_regression(Species ~ ., iris)
    fit_regression(mpg ~ ., mtcars[1:8, ])
    fit_regression(mpg ~ wt + hp, mtcars, series_prior())
    confint(curve)
    confidence_set(curve)
    bayes_test(fit_regression(dist ~ speed, cars), "sped")
  })
  expect_refusal(fit_regression(dist ~ sped, cars), "input", "sped")
})
