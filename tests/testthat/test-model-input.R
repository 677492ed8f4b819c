model <- regression_model(cbind(1, 1:5))
data <- c(1, 2, 2, 4, 5)
draws <- withr::with_seed(1, cbind(a = rnorm(40), b = rnorm(40, 1, 0.3)))

test_that("draws give the same fit in any container and column order", {
  skip_if_not_installed("coda")
  skip_if_not_installed("posterior")
  fit_from <- function(draws) withr::with_seed(2, fit_model(model, data, draws))
  fit <- fit_from(draws)
  held <- list(
    unname(draws),
    draws[, 2:1],
    data.frame(chain = "first", draws, lp__ = 0),
    coda::mcmc(draws),
    coda::mcmc.list(coda::mcmc(draws[1:20, ]), coda::mcmc(draws[21:40, ])),
    posterior::as_draws_df(draws),
    posterior::as_draws_list(draws),
    posterior::as_draws_rvars(draws),
    array(draws, c(20, 2, 2), list(NULL, NULL, c("a", "b")))
  )
  for (other in held) {
    expect_identical(fit_from(other), fit)
  }
  expect_refusal(
    fit_from(posterior::weight_draws(posterior::as_draws_df(draws), 1:40)),
    "input",
    "weights"
  )
})

test_that("every shared verb works on a model's fit", {
  withr::local_seed(3)
  withr::local_pdf(NULL)
  fit <- fit_model(model, data, draws)
  expect_identical(coef(fit), colMeans(draws))
  expect_setequal(sample_posterior(fit, 40)[, "a"], draws[, "a"])
  expect_equal(
    coef(fit, of = function(theta) 2 * theta["b"]),
    c(value = 2 * mean(draws[, "b"]))
  )
  expect_identical(tidy(fit)$conf.low, unname(confint(fit)[, "lower"]))
  expect_identical(glance(fit)$nobs, 5L)
  expect_output(print(summary(fit)), "40, given")
  expect_silent(plot(fit))
})

test_that("bare draws give a ball in any distance, which claims no coverage", {
  largest <- function(x, y) max(abs(x - y) / c(1, 0.3))
  ball <- credible_set(as.data.frame(draws), 0.5, largest)
  expect_identical(sum(apply(draws, 1, covers, set = ball)), 21L)
  wider <- enlarge(ball, 1)
  expect_true(covers(wider, ball$center + c(ball$radius + 0.99, 0)))
  expect_false(covers(wider, ball$center + c(ball$radius + 1.01, 0)))
  expect_output(print(wider), "your own distance.*none claimed")
  expect_equal(
    credible_set(draws, 0.5)$radius^2,
    sort(mahalanobis(draws, colMeans(draws), cov(draws)))[21]
  )
})

test_that("proper priors pass their checks, however awkward", {
  flat <- function(theta, data) 0
  priors <- list(
    list(
      function(theta) sum(dcauchy(theta, log = TRUE)),
      function(n) matrix(rcauchy(6 * n), n),
      -Inf
    ),
    list(
      function(theta) dgamma(theta, 0.05, 0.05, log = TRUE),
      function(n) rgamma(n, 0.05, 0.05),
      0
    ),
    list(
      function(theta) log(mean(dnorm(theta, c(-50, 50)))),
      function(n) rnorm(n, sample(c(-50, 50), n, TRUE)),
      -Inf
    ),
    list(
      function(theta) sum(dunif(theta, 0, 1e-6, log = TRUE)),
      function(n) matrix(runif(20 * n, 0, 1e-6), n),
      -Inf
    ),
    list(
      function(theta) {
        dnorm(theta[1], 0, 3, log = TRUE) +
          dnorm(theta[2], 0, exp(theta[1] / 2), log = TRUE)
      },
      function(n) {
        with(list(v = rnorm(n, 0, 3)), cbind(v, x = rnorm(n, 0, exp(v / 2))))
      },
      -Inf
    )
  )
  for (prior in priors) {
    expect_s3_class(
      bayes_model(flat, prior[[1]], prior[[2]], lower = prior[[3]]),
      "credconf_bayes_model"
    )
  }
})

test_that("what voids the proof is caught", {
  flat <- function(theta, data) 0
  standard <- function(theta) dnorm(theta, log = TRUE)
  expect_refusal(
    bayes_model(flat, function(theta) -theta^2 / 2, rnorm),
    "assumption",
    "about 2.5"
  )
  expect_refusal(
    bayes_model(flat, function(theta) 0, rnorm),
    "assumption",
    "not 1"
  )
  expect_refusal(
    bayes_model(flat, standard, function(n) abs(rnorm(n)), lower = 0),
    "assumption",
    "about 0."
  )
  expect_refusal(
    bayes_model(flat, standard, function(n) rnorm(n, 0, 2)),
    "assumption",
    "different laws"
  )
  expect_refusal(
    bayes_model(flat, function(theta) dexp(theta, log = TRUE), rnorm),
    "assumption",
    "-Inf"
  )
  expect_refusal(
    bayes_model(flat, standard, rnorm, lower = 0),
    "input",
    "within the bounds"
  )
  nan_below_0 <- bayes_model(
    function(theta, data) if (theta < 0) NaN else 0,
    standard,
    rnorm
  )
  expect_refusal(fit_model(nan_below_0, 1), "model", "NaN at theta = -")
  no_sum <- bayes_model(
    function(theta, data) dnorm(data, theta, log = TRUE),
    standard,
    rnorm
  )
  expect_refusal(fit_model(no_sum, 1:3), "model", "sum")
})

test_that("bad models and requests are refused", {
  fit <- withr::with_seed(4, fit_model(model, data, draws))
  expect_refusals({
    bayes_model("dnorm", dnorm, rnorm)
    bayes_model(dnorm, dnorm, rnorm, lower = c(sd = 0))
    fit_model(dnorm, data)
    fit_model(model, data, draws[, "a", drop = FALSE])
    fit_model(model, data, draws[1:5, ])
    fit_model(uniform_model(), 1, -1:30)
    confint(fit, method = "minimal")
    confint(fit, method = "anytime")
    confint(fit, of = "mean")
    confint(fit_multinomial(1:2), method = "minimal")
    bayes_test(fit, 0)
    bayes_test(fit, function(theta) theta > 0)
    credible_set("draws")
  })
})
