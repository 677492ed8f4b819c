test_that("a normal mean has its closed-form posterior and ratio set, under any prior", {
  withr::local_seed(1)
  data <- rnorm(20, 2)
  for (prior in list(c(0, 10), c(-3, 0.5))) {
    fit <- fit_model(normal_model(prior[1], prior[2]), data)
    precision <- 20 + 1 / prior[2]^2
    exact <- qnorm(
      c(0.1, 0.9),
      (sum(data) + prior[1] / prior[2]^2) / precision,
      1 / sqrt(precision)
    )
    expect_close(credible_interval(fit, level = 0.8), exact, 0.02)
    ends <- mean(data) +
      c(-1, 1) * normal_half_width(data, 0.05, prior[1], prior[2])
    expect_close(confint(fit), ends, 0.003)
    set <- confidence_set(fit)
    expect_identical(
      vapply(rep(ends, each = 2) + c(-0.01, 0.01), covers, NA, set = set),
      c(FALSE, TRUE, TRUE, FALSE)
    )
  }
  expect_identical(confint(fit), confint(unserialize(serialize(fit, NULL))))
  expect_output(print(confint(fit)), "NOT proved")
})

test_that("a binomial probability has the closed-form ratio set, at the edge too", {
  withr::local_seed(2)
  model <- bayes_model(
    function(theta, data) dbinom(data, 20, theta, log = TRUE),
    function(theta) dbeta(theta, 0.5, 0.5, log = TRUE),
    function(n) rbeta(n, 0.5, 0.5),
    lower = 0,
    upper = 1
  )
  for (successes in c(7, 0)) {
    fit <- fit_model(model, successes)
    expect_close(
      confint(fit),
      confint(
        fit_multinomial(c(successes, 20 - successes)),
        1,
        method = "anytime"
      ),
      1e-3
    )
    expect_close(confint(fit, of = qlogis)[2], qlogis(confint(fit)[2]), 1e-6)
  }
  expect_true(covers(confidence_set(fit), 0))
  expect_false(covers(confidence_set(fit), -0.1))
})

test_that("projections of an ellipsoid have their closed form, for functions too", {
  withr::local_seed(3)
  design <- matrix(rnorm(120), 30) %*% chol(0.9 + diag(0.1, 4))
  data <- rnorm(30, design %*% c(1, -1, 0, 2))
  fit <- fit_model(regression_model(design), data)
  marginal <- diag(30) + 25 * tcrossprod(design)
  log_predictive <- -(determinant(marginal)$modulus +
    sum(data * solve(marginal, data))) /
    2
  expect_close(
    fit$log_predictive$log,
    log_predictive,
    4.5 * fit$log_predictive$se
  )
  least_squares <- lm.fit(design, data)
  depth <- -sum(least_squares$residuals^2) /
    2 -
    confidence_set(fit)$log_threshold
  ends <- function(a) {
    sum(a * least_squares$coefficients) +
      c(-1, 1) * sqrt(2 * depth * sum(a * solve(crossprod(design), a)))
  }
  expect_close(confint(fit), t(apply(diag(4), 1, ends)), 1e-3)
  expect_close(
    confint(fit, of = function(theta) {
      c(total = sum(theta), gap = theta[[1]] - theta[[2]])
    }),
    rbind(ends(rep(1, 4)), ends(c(1, -1, 0, 0))),
    1e-3
  )
})

test_that("both of two modes are sampled in proportion, and both are covered", {
  withr::local_seed(4)
  model <- bayes_model(
    function(theta, data) {
      dnorm(data[1], abs(theta[, 1]), 0.05, log = TRUE) +
        dnorm(data[2], theta[, 2], log = TRUE)
    },
    function(theta) {
      dnorm(theta[, 1], 1, 3, log = TRUE) + dnorm(theta[, 2], 0, 3, log = TRUE)
    },
    function(n) cbind(a = rnorm(n, 1, 3), b = rnorm(n, 0, 3)),
    vectorised = TRUE
  )
  fit <- fit_model(model, c(4, 1))
  expect_close(
    mean(sample_posterior(fit, 4000)[, "a"] > 0),
    plogis(8 / 9),
    0.04
  )
  set <- confidence_set(fit)
  expect_identical(
    c(covers(set, c(4, 1)), covers(set, c(-4, 1)), covers(set, c(0, 1))),
    c(TRUE, TRUE, FALSE)
  )
  depth <- dnorm(0, 0, 0.05, log = TRUE) +
    dnorm(0, log = TRUE) -
    set$log_threshold
  expect_close(confint(fit, "a"), c(-1, 1) * (4 + 0.05 * sqrt(2 * depth)), 1e-3)
})

test_that("a curved posterior is sampled, and an unidentified parameter is unbounded", {
  withr::local_seed(5)
  model <- bayes_model(
    function(theta, data) {
      dnorm(data, theta[, 2] - theta[, 1]^2, 0.02, log = TRUE)
    },
    function(theta) rowSums(dnorm(theta, 0, 2, log = TRUE)),
    function(n) {
      cbind(a = rnorm(n, 0, 2), b = rnorm(n, 0, 2), c = rnorm(n, 0, 2))
    },
    vectorised = TRUE
  )
  # On so thin a ridge, one estimate of the evidence has heavy tails.
  fits <- replicate(7, fit_model(model, -1), simplify = FALSE)
  typical <- function(figure) median(vapply(fits, figure, 0))
  moment <- function(power) {
    integrate(
      function(a) a^power * dnorm(a, 0, 2) * dnorm(a^2 - 1, 0, 2),
      -9,
      9
    )$value
  }
  expect_close(
    c(
      typical(function(fit) mean(fit$draws[, "a"]^2)),
      typical(function(fit) mean(fit$draws[, "c"]^2))
    ),
    c(moment(2) / moment(0), 4),
    relative = 0.1
  )
  expect_close(
    typical(function(fit) fit$log_predictive$log),
    log(moment(0)),
    0.1
  )
  expect_identical(c(confint(fits[[1]], "c")), c(-Inf, Inf))
})

test_that("a uniform's unknown end has its closed form", {
  withr::local_seed(6)
  data <- runif(15, 0, 3)
  fit <- fit_model(uniform_model(), data)
  predictive <- integrate(
    function(end) (end / max(data))^-15 * dexp(end, 0.1),
    max(data),
    Inf
  )$value
  expect_close(
    confint(fit),
    max(data) * c(1, (0.05 * predictive)^(-1 / 15)),
    0.005
  )
  expect_gte(min(fit$draws), max(data))
})

test_that("a frontier with one-sided errors is fitted, unless the prior rules the data out", {
  withr::local_seed(7)
  firms <- log(read_shared("data/utilities_frontier.csv"))
  frontier <- function(least) {
    bayes_model(
      function(theta, data) {
        errors <- data$cost - theta[["level"]] - theta[["slope"]] * data$output
        if (all(errors >= 0)) -2 * sum(errors) else -Inf
      },
      function(theta) {
        dunif(theta[["level"]], least, 5, log = TRUE) +
          dunif(theta[["slope"]], 0, 2, log = TRUE)
      },
      function(n) cbind(level = runif(n, least, 5), slope = runif(n, 0, 2))
    )
  }
  fit <- fit_model(frontier(-10), firms)
  slope <- seq(0.5, 1.3, by = 2e-5)
  highest <- vapply(slope, function(b) min(firms$cost - b * firms$output), 0)
  mean_error <- mean(firms$cost) - slope * mean(firms$output)
  n <- nrow(firms)
  expect_close(
    fit$log_predictive$log,
    Reduce(add_logs, -2 * n * (mean_error - highest)) +
      log(2e-5 / (2 * n) / 30),
    0.06
  )
  lowest <- mean_error + confidence_set(fit)$log_threshold / (2 * n)
  within <- lowest <= highest
  expect_close(
    confint(fit),
    rbind(c(min(lowest[within]), max(highest[within])), range(slope[within])),
    c(0.02, 0.003)
  )
  expect_refusal(
    fit_model(frontier(0), firms),
    "no_posterior",
    "does not exist"
  )
  expect_refusal(
    fit_model(
      frontier(0),
      firms,
      cbind(level = runif(50), slope = 1 + runif(50) / 2)
    ),
    "no_posterior"
  )
})

test_that("the careful sampler matches a closed form, and refuses runs that disagree", {
  withr::local_seed(8)
  model <- normal_model()
  target <- new_target(model, likelihood_of(model, c(1, 3)))
  runs <- replicate(2, smc_from_prior(model, target, 2000, 4), simplify = FALSE)
  expect_close(
    c(mean(runs[[1]]$points), sd(runs[[1]]$points)),
    c(4 / 2.01, 1 / sqrt(2.01)),
    0.06
  )
  expect_close(runs[[1]]$log_evidence, -1 - (log(201) + 4 / 100.5) / 2, 0.15)
  expect_match(compare_runs(runs)$sampler, "agree")
  runs[[2]]$points <- runs[[2]]$points + 1
  expect_refusal(compare_runs(runs), "numerical", "differ")
})

test_that("Bayes factors of subsets have their closed form, however rare a side is", {
  withr::local_seed(9)
  data <- rnorm(50, 2)
  fit <- fit_model(normal_model(), data, draws = rnorm(100, 1, 0.01))
  log_odds_of <- function(ends, center, spread) {
    ends <- sort(c(-1, 1)[1 + (ends[1] < center)] * (ends - center) / spread)
    inside <- pnorm(ends[2], log.p = TRUE) +
      log1p(-exp(diff(pnorm(rev(ends), log.p = TRUE))))
    inside - log(pnorm(ends[1]) + pnorm(-ends[2]))
  }
  for (ends in list(c(-Inf, 2), c(-Inf, 0), c(-0.01, 0.01), c(0.3, 3.7))) {
    test <- bayes_test(fit, function(theta) theta > ends[1] && theta < ends[2])
    expected <- log_odds_of(ends, sum(data) / 50.01, 1 / sqrt(50.01)) -
      log_odds_of(ends, 0, 10)
    expect_lt(test$se, 0.1)
    expect_close(test$log_bayes_factor, expected, 4.5 * test$se + 0.02)
  }
})
