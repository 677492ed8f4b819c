set_covers <- function(verb, prior, ...) {
  function(x, truths) {
    apply(truths, 1, covers, set = verb(fit_multinomial(x, prior), 0.9, ...))
  }
}

test_that("the radii have their published values", {
  radii <- mapply(hellinger_radius, c(100, 1e3, 1e4), c(4, 10, 1e3), 0.05)
  expect_close(radii, c(0.210, 0.088, 0.162), 5e-4)
  expect_close(total_variation_radius(100, 3, 0.05), 0.155, 5e-4)
  fit <- fit_multinomial(c(20, 35, 45))
  expect_close(confidence_set(fit, method = "theorem")$radius, 0.32, 0.02)
})

test_that("the Poisson constants bound their function at every mean", {
  means <- c(seq(0.01, 12, by = 0.01), 13:300)
  count <- 0:1500
  log_mass <- outer(count, means, dpois, log = TRUE)
  for (i in round(seq(1, length(poisson_cgf$lambda), length.out = 8))) {
    values <- log(colSums(exp(
      poisson_cgf$lambda[i] * outer(sqrt(count), sqrt(means), `-`)^2 + log_mass
    )))
    expect_close(
      poisson_cgf$supremum[i],
      max(values) * (1 + 1e-4),
      relative = 1e-4
    )
  }
})

test_that("a series cut short is still a bound, and a close one", {
  full <- function(lambda, n, k) {
    j <- 0:n
    terms <- lfactorial(n) -
      j * log(n) -
      lfactorial(n - j) +
      lchoose(j + k - 2, k - 2) +
      j * log(lambda)
    (Reduce(add_logs, terms[terms > max(terms) - 50]) + log(20)) / (lambda * n)
  }
  for (k in c(2, 30)) {
    exact <- optimize(full, 0:1, n = 2e4, k = k, tol = 1e-8)$objective
    expect_close(
      divergence_radius(2e4, k, 0.05),
      exact * (1 + 1e-4),
      relative = 1e-4
    )
  }
})

test_that("every set covers, summed over all outcomes, under a good and a wrong prior", {
  for (prior in list(NULL, c(30, 1, 1))) {
    for (n in if (Sys.getenv("CREDCONF_EXTENDED_TESTS") == "true") {
      c(1, 8, 25)
    } else {
      8
    }) {
      coverage <- function(...) {
        worst_coverage(n, simplex_truths, set_covers(..., prior = prior))
      }
      expect_gte(coverage(confidence_set), 0.9)
      expect_gte(coverage(confidence_set, metric = "total_variation"), 0.9)
      expect_gte(coverage(confidence_set, method = "theorem"), 0.9)
      expect_gte(coverage(confidence_set, method = "anytime"), 0.9)
      expect_lt(coverage(credible_set), 0.9)
    }
  }
})

test_that("credible balls hold their level of the posterior, and the ratio set at least that", {
  withr::local_seed(1)
  fit <- fit_multinomial(c(3, 0, 11, 6))
  gammas <- matrix(rgamma(4 * 4000, c(3, 0, 11, 6) + 0.25), 4)
  mass <- function(set) {
    mean(apply(gammas, 2, function(g) covers(set, g / sum(g))))
  }
  expect_close(mass(credible_set(fit, 0.8)), 0.8, 0.04)
  expect_close(mass(credible_set(fit, 0.8, "total_variation")), 0.8, 0.04)
  expect_gt(mass(confidence_set(fit, 0.8, method = "anytime")), 0.8)
  expect_identical(
    credible_set(fit),
    credible_set(fit_multinomial(c(3, 0, 11, 6)))
  )
})

test_that("the theorem's constants are what it says they are", {
  for (prior in list(c(0.5, 0.5), c(3, 0.2))) {
    fit <- fit_multinomial(c(12, 28), prior)
    set <- confidence_set(fit, 0.9, method = "theorem")
    steps <- set$theorem
    start <- (1 - steps$radius) * seq(0, 1, by = 0.01)
    mass <- pbeta(start + steps$radius, prior[1], prior[2]) -
      pbeta(start, prior[1], prior[2])
    expect_gte(min(mass), exp(steps$log_prior_mass))
    expect_equal(steps$log_contiguity, -40 * log1p(-steps$radius))
    expect_equal(
      steps$log_outside,
      log(0.1) + steps$log_prior_mass - steps$log_contiguity
    )
    ends <- set$center[[1]] + c(-1, 1) * set$credible_radius
    shape <- prior + c(12, 28)
    expect_lte(
      pbeta(ends[1], shape[1], shape[2]) +
        pbeta(1 - ends[2], shape[2], shape[1]),
      exp(steps$log_outside)
    )
    expect_equal(set$radius, set$credible_radius + steps$radius)
    expect_close(
      confint(fit, 1, 0.9, "theorem"),
      pmax(set$center[[1]] + c(-1, 1) * set$radius, 0),
      1e-12
    )
  }
})

test_that("the Bayes factor is the likelihood over its integral, and its p-value is valid", {
  predictive <- integrate(
    function(p) p^7 * (1 - p)^3 * dbeta(p, 2, 3),
    0,
    1,
    rel.tol = 1e-12
  )$value
  test <- bayes_test(
    fit_multinomial(c(a = 7, b = 3), c(2, 3)),
    c(b = 0.8, a = 0.2)
  )
  expect_close(test$log_bayes_factor, log(0.2^7 * 0.8^3 / predictive), 1e-10)
  null <- c(0.2, 0.3, 0.5)
  not_rejected <- function(x, truths) {
    rep(bayes_test(fit_multinomial(x), null)$p_value > 0.1, 2)
  }
  expect_gte(worst_coverage(15, rbind(null, null), not_rejected), 0.9)
  expect_identical(bayes_test(fit_multinomial(c(1, 5)), c(0, 1))$p_value, 0)
  expect_output(
    print(bayes_test(fit_multinomial(c(1e6, 2e6)), c(0.5, 0.5))),
    "exp\\(169"
  )
})

test_that("the simplex shows the sets themselves, and neighbourhoods that reach the credible set", {
  withr::local_pdf(NULL)
  fit <- fit_multinomial(c(a = 200, b = 350, c = 450))
  for (metric in c("hellinger", "total_variation")) {
    ball <- confidence_set(fit, metric = metric)
    picture <- ball_picture(ball)
    from_center <- function(p) metrics[[metric]]$distance(p, ball$center)
    expect_close(
      range(from_center(picture$regions[[1]])),
      rep(ball$radius, 2),
      1e-9
    )
    expect_close(
      min(from_center(picture$neighbourhoods[[1]])),
      ball$credible_radius,
      1e-3
    )
  }
  for (counts in list(c(0, 0, 0), c(5, 0, 0), c(1e9, 2e9, 3))) {
    for (method in c("exact", "theorem", "anytime")) {
      expect_silent(plot(confidence_set(
        fit_multinomial(counts),
        method = method
      )))
    }
  }
})
