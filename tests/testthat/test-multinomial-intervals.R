good <- c(0.5, 0.5)
wrong <- c(40, 2)

test_that("the limits are those that a search of the definition finds", {
  for (prior in list(good, wrong, c(0.05, 3))) {
    for (n in c(1, 9, 40)) {
      for (x in unique(round(n * c(0, 0.15, 0.5, 0.9)))) {
        limits <- confint(fit_multinomial(c(x, n - x), prior), 1, level = 0.9)
        searched <- c(
          1 - searched_upper_limit(n - x, n, rev(prior), 0.1),
          searched_upper_limit(x, n, prior, 0.1)
        )
        expect_close(limits, searched, 1e-4)
      }
    }
  }
})

test_that("cells are covered everywhere, whatever the prior; credible intervals fail", {
  for (prior in list(good, wrong, c(1e-4, 1e-4), c(1e4, 1e4))) {
    for (n in c(1, 10, 60)) {
      for (level in c(0.3, 0.95, 0.999999)) {
        expect_gte(
          least_binomial_coverage(binomial_table(n, prior, level = level)),
          level
        )
      }
      expect_gte(
        least_binomial_coverage(binomial_table(n, prior, method = "anytime")),
        0.95
      )
      expect_lt(
        least_binomial_coverage(binomial_table(n, prior, credible_interval)),
        0.9
      )
    }
  }
})

test_that("under Jeffreys's prior the intervals are shorter than Clopper and Pearson's", {
  ratios <- vapply(
    c(10, 50, 200),
    function(n) {
      classic <- qbeta(0.975, 0:n + 1, n:0) - qbeta(0.025, 0:n, n:0 + 1)
      mean(binomial_table(n, good) %*% c(-1, 1)) / mean(classic)
    },
    0
  )
  expect_close(ratios, c(0.94, 0.96, 0.98), 0.006)
})

test_that("huge counts give the normal limits, and rare cells keep their digits", {
  counts <- c(3e11, 7e11 - 2, 2, 0)
  limits <- confint(fit_multinomial(counts))
  expect_close(
    (limits[1, ] - 0.3) / sqrt(0.21 / 1e12),
    c(-1, 1) * qnorm(0.975),
    1e-4
  )
  small <- confint(fit_multinomial(c(3e5, 7e5 - 2, 2, 0)))
  expect_close(limits[3:4, ] * 1e6, small[3:4, ], relative = 1e-4)
})

test_that("simultaneous intervals and the entropy's are covered, summed over all outcomes", {
  entropy <- function(p) -rowSums(p * log(p), na.rm = TRUE)
  for (prior in list(NULL, c(30, 1, 1))) {
    all_cells <- function(verb) {
      function(x, truths) {
        limits <- verb(
          fit_multinomial(x, prior),
          level = 0.8,
          simultaneous = TRUE
        )
        colSums(t(truths) < limits[, 1] | t(truths) > limits[, 2]) == 0
      }
    }
    of_entropy <- function(verb) {
      function(x, truths) {
        limits <- verb(fit_multinomial(x, prior), level = 0.8, of = "entropy")
        entropy(truths) >= limits[1] & entropy(truths) <= limits[2]
      }
    }
    for (covered in list(all_cells, of_entropy)) {
      expect_gte(worst_coverage(10, simplex_truths, covered(confint)), 0.8)
      expect_lt(
        worst_coverage(10, simplex_truths, covered(credible_interval)),
        0.5
      )
    }
  }
})

test_that("the entropy's bounds hold its range over a box, closely", {
  withr::local_seed(1)
  p <- all_outcomes(400) / 400
  for (trial in 1:20) {
    center <- p[sample(nrow(p), 1), ]
    lower <- pmax(center - runif(3, 0.01, 0.1), 0)
    upper <- pmin(center + runif(3, 0.01, 0.1), 1)
    inside <- p[colSums(t(p) < lower | t(p) > upper) == 0, ]
    slack <- c(1, -1) *
      (range(-rowSums(inside * log(inside), na.rm = TRUE)) -
        entropy_range(lower, upper))
    expect_true(all(slack >= 0 & slack < 0.06))
  }
})

test_that("\"anytime\" survives a rule that stops at the first miss; \"exact\" does not", {
  # The exact chance that some interval in 1 to 100 observations misses p.
  ever_missed <- function(p, method) {
    alive <- 1
    for (n in 1:100) {
      limits <- binomial_limits(
        list(
          successes = 0:n + 0,
          failures = n:0 + 0,
          a = rep(0.5, n + 1),
          b = rep(0.5, n + 1)
        ),
        0.1,
        method == "anytime"
      )
      alive <- (c(alive * (1 - p), 0) + c(0, alive * p)) *
        (limits[, 1] <= p & p <= limits[, 2])
    }
    1 - sum(alive)
  }
  for (p in c(0.1, 0.5)) {
    expect_lte(ever_missed(p, "anytime"), 0.1)
    expect_gt(ever_missed(p, "exact"), 0.25)
  }
  limits <- confint(fit_multinomial(c(7, 13)), 1, method = "anytime")
  expect_close(
    limits^7 * (1 - limits)^13,
    rep(0.05 * beta(7.5, 13.5) / pi, 2),
    relative = 1e-7
  )
})

test_that("with categories read off the data, single intervals hold Clopper and Pearson's", {
  fit <- fit_multinomial(rep(c("a", "b", "c"), c(9, 3, 1)))
  for (i in 1:3) {
    classic <- binom.test(c(9, 3, 1)[i], 13)$conf.int
    expect_close(
      confint(fit, i),
      range(classic, credible_interval(fit, i)),
      1e-9
    )
  }
  expect_close(
    confint(fit_multinomial(rep("a", 5))),
    c(binom.test(5, 5)$conf.int[1], 1),
    1e-9
  )
})
