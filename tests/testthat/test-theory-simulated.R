expect_mass <- function(found, log_expected, slack = 0) {
  expect_close(found$log_mass, log_expected, 4.5 * found$se + slack)
  expect_lt(max(found$se), 0.05)
}

standard_normals <- function(d) {
  bayes_model(
    function(theta, data) -colSums((t(theta) - data$mean)^2) * data$n / 2,
    function(theta) rowSums(dnorm(theta, log = TRUE)),
    function(n) matrix(rnorm(n * d), n),
    vectorised = TRUE
  )
}

half_square <- function(truth, theta) sum((theta - truth)^2) / 2

test_that("a finite prior's mass is a sum", {
  coins <- finite_prior(cbind(1:9, 9:1) / 10, 1:9)
  found <- prior_mass(
    c(0.52, 0.48),
    coins,
    c(0.01, 0.05, 0.15, 1),
    "total_variation"
  )
  expect_equal(found$mass, c(0, 5, 15, 45) / 45)
  expect_identical(found$se, rep(0, 4))
  expect_equal(prior_mass(c(0.5, 0.5), coins, 0.03)$mass, 15 / 45)
  expect_equal(
    prior_mass(c(0.5, 0.5), coins, 0.03, c("kl", "kl2"))$mass,
    5 / 45
  )
})

test_that("a Dirichlet prior's mass matches Beta probabilities, however small", {
  withr::local_seed(1)
  for (shape in list(c(1, 1), c(0.01, 0.01), c(400, 3))) {
    for (type in c("hellinger", "total_variation", "kl", "kl2", "renyi")) {
      radius <- c(1e-6, 0.01)
      end <- function(radius, to) {
        uniroot(
          function(p) divergence(c(0.3, 0.7), c(p, 1 - p), type) - radius,
          sort(c(0.3, to)),
          tol = 1e-13
        )$root
      }
      below <- function(to) {
        pbeta(vapply(radius, end, 0, to), shape[1], shape[2], log.p = TRUE)
      }
      expect_mass(
        prior_mass(c(0.3, 0.7), shape, radius, type),
        below(0.9) + log(-expm1(below(0.01) - below(0.9)))
      )
    }
  }
  # On the edge, only the mass outside the truth's support counts.
  expect_mass(
    prior_mass(c(1, 0, 0, 0), 2, 1e-9, "total_variation"),
    pbeta(1e-9, 6, 2, log.p = TRUE)
  )
})

test_that("a Dirichlet prior's mass matches volumes in many dimensions", {
  withr::local_seed(2)
  k <- 40
  truth <- prop.table(1:k)
  log_density <- lgamma(k / 2) - k * lgamma(0.5) - sum(log(truth)) / 2
  # A small divergence ball is an ellipsoid, and a total variation ball a polytope.
  ellipsoid <- (k - 1) /
    2 *
    log(2 * pi * 1e-9) -
    lgamma((k + 1) / 2) +
    sum(log(truth)) / 2
  polytope <- lchoose(2 * k - 2, k - 1) +
    (k - 1) * log(1e-6) -
    lfactorial(k - 1)
  expect_mass(prior_mass(truth, 0.5, 1e-9), log_density + ellipsoid)
  expect_mass(
    prior_mass(truth, 0.5, 0.3e-9, "renyi", 0.3),
    log_density + ellipsoid
  )
  expect_mass(
    prior_mass(truth, 0.5, 1e-6, "total_variation"),
    log_density + polytope
  )
})

test_that("a model's mass matches the noncentral chi-squared law", {
  withr::local_seed(3)
  radius <- c(1e-8, 3, 0.01)
  expect_mass(
    prior_mass(c(4, -6, 1), standard_normals(3), radius, half_square),
    pchisq(2 * radius, 3, 53, log.p = TRUE)
  )
  either_sign <- function(truth, theta) abs(abs(theta) - truth)
  expect_mass(
    prior_mass(2, standard_normals(1), 1e-3, either_sign),
    log(2 * diff(pnorm(2 + c(-1e-3, 1e-3))))
  )
})

test_that("the ratio against one candidate falls at the rate of their divergence", {
  withr::local_seed(4)
  found <- remote_contiguity(
    dnorm,
    function(x) dnorm(x, 0.5),
    1,
    1:4 * 1000,
    n_replicates = 500
  )
  ratios <- attr(found, "log_ratio")
  expect_close(colMeans(ratios), -found$n / 8, 4.5 * sqrt(found$n / 4 / 500))
  expect_close(apply(ratios, 2, sd), sqrt(found$n / 4), relative = 0.15)
  expect_named(coef(found), "exponential")
  expect_close(coef(found), 1 / 8, 0.012)
  expect_match(capture_output(print(found), width = 200), "verifies no limit")
})

test_that("the ratio under a Dirichlet prior is that of a truncated Beta law", {
  withr::local_seed(5)
  n <- c(10, 1000, 1e5, 1e7)
  found <- remote_contiguity(
    c(0.5, 0.5),
    1,
    0.1,
    n,
    "total_variation",
    n_replicates = 60
  )
  exact <- function(x, n) {
    lbeta(x + 1, n - x + 1) +
      log(pbeta(0.6, x + 1, n - x + 1) - pbeta(0.4, x + 1, n - x + 1)) +
      n * log(2) -
      log(0.2)
  }
  # The ratio rises with the distance of the count from n / 2.
  expect_close(found$median, exact(n / 2 + round(0.6745 * sqrt(n) / 2), n), 0.3)
  expect_close(found$lower, exact(n / 2, n), 0.2)
  expect_named(coef(found), "power")
  expect_close(coef(found), 0.47, 0.05)
})

test_that("shrinking neighbourhoods are contiguous, and Freedman's are not even remotely", {
  withr::local_seed(6)
  simulate <- function(truth, n) {
    list(mean = rnorm(1, truth, 1 / sqrt(n)), n = n)
  }
  found <- remote_contiguity(
    0.3,
    standard_normals(1),
    function(n) 1 / (2 * n),
    10^(2:5),
    half_square,
    simulate = simulate
  )
  expect_close(
    found$lower,
    rep(log(sqrt(pi / 2) * diff(pnorm(c(-1, 1)))), 4),
    0.04
  )
  expect_identical(coef(found), c(power = 0))
  expect_refusal(
    remote_contiguity(
      0.3,
      standard_normals(1),
      1,
      1e9,
      half_square,
      simulate = simulate
    ),
    "numerical",
    "shrink"
  )

  truth <- c(0.6, 0.39, 0.01)
  failing <- remote_contiguity(
    truth,
    freedman_prior(c(0.1, 0.1, 0.8), truth),
    0.1,
    c(10, 100, 1000),
    "hellinger",
    n_replicates = 1000
  )
  expect_frequency(failing$zero, 1 - 0.99^failing$n, 1000)
  expect_null(coef(failing))
})

test_that("contraction finds the radius and the rates 1 / sqrt(n) and 1 / n", {
  withr::local_seed(7)
  smooth <- contraction(
    c(0.5, 0.5),
    function(p, n) rmultinom(1, n, p),
    fit_multinomial,
    10^(2:6),
    101,
    metric = "total_variation"
  )
  expect_close(coef(smooth)[["exponent"]], -0.5, 4.5 * coef(smooth)[["se"]])
  expect_close(
    smooth$radius * 2 * sqrt(smooth$n),
    rep(sqrt(qchisq(0.95, 1, qnorm(0.75)^2)), 5),
    0.35
  )
  edge <- contraction(
    0:1,
    function(truth, n) runif(n),
    function(x) fit_boundary(x, 1),
    10^(2:4)
  )
  expect_close(coef(edge)[["exponent"]], -1, 4.5 * coef(edge)[["se"]])
  expect_lt(max(coef(smooth)[["se"]], coef(edge)[["se"]]), 0.05)
})

test_that("contraction takes growing truths and derived quantities, and shows failures", {
  withr::local_seed(8)
  sparse <- contraction(
    function(n) sparse_truth(n, 5, 8),
    function(theta, n) rnorm(n, theta),
    fit_sparse_means,
    c(100, 1000),
    3
  )
  expect_lt(max(sparse$radius), 10)
  median <- contraction(
    0,
    function(truth, n) rnorm(n),
    fit_distribution,
    c(100, 1e4),
    20,
    of = "quantile",
    at = 0.5
  )
  expect_close(coef(median)[["exponent"]], -0.5, 0.12)
  broken <- contraction(
    0:1,
    function(truth, n) runif(n),
    function(x) fit_boundary(x, bound = 0),
    c(2, 50),
    4
  )
  expect_identical(broken$n_failed, c(4L, 0L))
  expect_identical(broken$radius[1], Inf)
  expect_match(capture_output(print(broken)), "at least 4")
  expect_refusals({
    contraction(
      1:3,
      function(truth, n) runif(n),
      function(x) fit_boundary(x, 1),
      10
    )
    prior_mass(c(0.5, 0.5), 1, 0)
    prior_mass(dnorm, 1, 0.1)
    prior_mass(0, standard_normals(1), 0.1)
    remote_contiguity(c(0.5, 0.5), rbind(c(0.9, 0.1)), 0.01, 10)
    remote_contiguity(c(0.5, 0.5), 1, 1:2, 1:3)
  })
})
