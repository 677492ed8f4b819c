normal <- function(mean, sd = 1) function(x, log) dnorm(x, mean, sd, log)

all_types <- function(p, q) {
  vapply(divergence_types, function(type) divergence(p, q, type), 0)
}

test_that("normal pairs match their closed forms, with and without logs", {
  for (shift in c(1e-3, 1, 7)) {
    affinity <- exp(-shift^2 / 8)
    expected <- c(
      sqrt(1 - affinity),
      2 * pnorm(shift / 2) - 1,
      shift^2 / 2,
      shift^2 + shift^4 / 4,
      shift^2,
      sqrt(2 - 2 * affinity)
    )
    expect_close(all_types(dnorm, normal(shift)), expected, 1e-11, 1e-9)
    expect_close(
      all_types(function(x) dnorm(x, 500, 0.1), function(x) {
        dnorm(x, 500 + shift / 10, 0.1)
      }),
      expected,
      1e-10,
      1e-9
    )
  }
  expect_close(
    divergence(dnorm, normal(0, 0.01), "kl"),
    log(0.01) + 5000 - 0.5,
    relative = 1e-10
  )
  expect_close(
    divergence(dnorm, normal(50), "renyi", 3),
    3 * 50^2 / 2,
    relative = 1e-10
  )
  expect_close(
    log(hellinger_transform(dnorm, normal(50), 0.3)),
    -0.21 * 50^2 / 2,
    relative = 1e-10
  )
})

test_that("exponential and Poisson pairs match their closed forms", {
  slow <- function(x) dexp(x, 2)
  fast <- function(x) dexp(x, 5)
  expect_close(divergence(slow, fast, "kl"), log(2 / 5) + 5 / 2 - 1, 1e-10)
  expect_close(
    divergence(slow, fast, "kl2"),
    (log(2 / 5) + 3 / 2)^2 + 9 / 4,
    1e-9
  )
  expect_close(
    divergence(slow, fast, "total_variation"),
    (2 / 5)^(2 / 3) - (2 / 5)^(5 / 3),
    1e-10
  )
  for (r in c(0, 0.2, 0.5, 1, 1.5)) {
    expect_close(
      hellinger_transform(slow, function(x, log) dexp(x, 5, log), r),
      2^r * 5^(1 - r) / (2 * r + 5 * (1 - r)),
      1e-9
    )
    expect_close(
      hellinger_transform(dpois(0:400, 3), dpois(0:400, 1), r),
      exp(3^r - 3 * r - (1 - r)),
      1e-12
    )
  }
  # The second vector underflows to 0 before the first.
  expect_close(
    divergence(dpois(0:400, 3), dpois(0:400, 1), "kl"),
    3 * log(3) - 2,
    1e-12
  )
})

test_that("supports that differ follow the papers' conventions", {
  wide <- function(x) dunif(x, 0, 4)
  shifted <- function(x) dunif(x, 0.3, 1.3)
  for (laws in list(
    list(dunif, wide, shifted),
    list(c(0.3, 0.7, 0, 0), c(0.3, 0.7, 0.3, 2.7) / 4, c(0, 0.7, 0.3, 0))
  )) {
    expect_close(
      all_types(laws[[1]], laws[[2]]),
      c(sqrt(1 / 2), 3 / 4, log(4), log(4)^2, log(4), 1),
      1e-10
    )
    expect_identical(unname(all_types(laws[[2]], laws[[1]])[3:5]), rep(Inf, 3))
    expect_close(hellinger_transform(laws[[1]], laws[[2]], 0), 1 / 4, 1e-10)
    expect_close(hellinger_transform(laws[[2]], laws[[1]], 1), 1 / 4, 1e-10)
    expect_close(
      divergence(laws[[1]], laws[[3]], "renyi", 0.4),
      -log(0.7) / 0.6,
      1e-10
    )
    expect_close(
      divergence(laws[[1]], laws[[3]], "matusita", 3),
      0.6^(1 / 3),
      1e-10
    )
  }
  expect_identical(
    unname(all_types(c(1, 0), c(0, 1))),
    c(1, 1, Inf, Inf, Inf, sqrt(2))
  )
  expect_identical(
    divergence(function(x) dexp(x), function(x) dexp(x - 1), "kl"),
    Inf
  )
  expect_close(
    divergence(function(x) dexp(x - 1), function(x) dexp(x), "kl"),
    1,
    1e-10
  )
  expect_close(
    divergence(dunif, function(x) dbeta(x, 2, 2), "kl"),
    2 - log(6),
    1e-10
  )
})

test_that("integrals that diverge are infinite, and narrow densities are found", {
  expect_identical(divergence(dcauchy, dnorm, "kl"), Inf)
  expect_identical(divergence(dnorm, normal(0, 0.6), "renyi"), Inf)
  expect_identical(
    divergence(function(x) dbeta(x, 0.5, 0.5), dunif, "renyi"),
    Inf
  )
  expect_close(
    divergence(function(x) dbeta(x, 0.5, 0.5), dunif, "kl"),
    log(4 / pi),
    1e-6
  )
  expect_close(
    divergence(dcauchy, function(x) dcauchy(x, 3), "kl"),
    log(13 / 4),
    1e-10
  )
  expect_close(
    divergence(normal(1e6, 0.01), normal(1e6 + 0.01, 0.01), "kl"),
    0.5,
    1e-7
  )
  expect_close(
    divergence(
      function(x) dunif(x, 200, 201),
      function(x) dunif(x, 200.3, 201.3),
      "total_variation"
    ),
    0.3,
    1e-9
  )
  expect_close(
    divergence(function(x) exp(-x) / (1 + exp(-x))^2, dlogis),
    0,
    1e-7
  )
})

test_that("all pairs agree with the formulas, on any lanes and threads", {
  withr::local_seed(1)
  sparse <- function(n, k) {
    prop.table(
      matrix(rexp(n * k) * (runif(n * k) < 0.97), n) +
        1e-3 * (col(diag(1, n, k)) == 1),
      1
    )
  }
  p <- sparse(7, 19)
  q <- sparse(37, 19)
  by_formula <- function(f) {
    outer(1:7, 1:37, Vectorize(function(i, k) f(p[i, ], q[k, ])))
  }
  renyi <- function(r) {
    function(p, q) log(sum((p * (p / q)^(r - 1))[p > 0])) / (r - 1)
  }
  cases <- list(
    list("hellinger", NULL, function(p, q) sqrt(1 - sum(sqrt(p * q)))),
    list("total_variation", NULL, function(p, q) 1 - sum(pmin(p, q))),
    list("kl", NULL, function(p, q) sum((p * log(p / q))[p > 0])),
    list("kl2", NULL, function(p, q) sum((p * log(p / q)^2)[p > 0])),
    list("renyi", 0.3, renyi(0.3)),
    list("renyi", 2, renyi(2)),
    list("renyi", 60, renyi(60)),
    list("matusita", 2.5, function(p, q) sum(abs(p^0.4 - q^0.4)^2.5)^0.4)
  )
  for (lanes in c(1, 4, 8)) {
    withr::local_options(credconf.lanes = lanes)
    for (case in cases) {
      expect_equal(
        unname(divergence(p, q, case[[1]], case[[2]])),
        by_formula(case[[3]]),
        tolerance = 1e-12
      )
    }
  }
  many <- sparse(300, 200)
  expect_identical(
    withr::with_options(list(credconf.threads = 1), divergence(many)),
    divergence(many)
  )
  expect_identical(unname(diag(divergence(many, type = "kl"))), rep(0, 300))
})

test_that("distributions are taken as users hold them", {
  p <- c(a = 0.2, b = 0.3, c = 0.5)
  q <- rbind(first = c(c = 0.1, a = 0.6, b = 0.3), second = c(0.5, 0.2, 0.3))
  expected <- c(first = 0.4, second = 0)
  for (several in list(
    q,
    as.data.frame(q),
    as.table(q),
    list(first = q[1, ], second = p)
  )) {
    expect_equal(divergence(p, several, "total_variation"), expected)
  }
  expect_equal(
    divergence(q, prop.table(table(rep(names(p), p * 10))), "total_variation"),
    expected
  )
  expect_equal(divergence(unname(p), unname(p)), 0)
  expect_equal(
    divergence(list(a = dnorm, b = normal(2)), type = "kl"),
    rbind(a = c(a = 0, b = 2), b = c(2, 0))
  )
  expect_refusals({
    divergence(c(2, 3), c(0.5, 0.5))
    divergence(p, c(0.5, 0.5))
    divergence(p, c(a = 0.2, b = 0.3, d = 0.5))
    divergence(c("0,5", "0,5"))
    divergence(p, dnorm)
    divergence(p, p, "kl", order = 2)
    divergence(p, p, "matusita", order = 0.5)
    divergence(pnorm, dnorm)
    divergence(function(x) 2 * x, dnorm)
    divergence(function(x) dpois(x, 3), dnorm)
    divergence(dnorm, function(x) dnorm(x, 0, 0.1), "kl")
  })
})
