null <- rbind(c(0.7, 0.3), c(0.4, 0.6))
joint <- c(t(null * c(4, 3) / 7))

test_that("Bayes factors match quadrature, even when a side has mass far below 1e-30", {
  withr::local_seed(1)
  cases <- list(
    list(rbind(c(8, 2), c(3, 6)), 0.1),
    list(rbind(c(80, 30), c(30, 50)), 0.005),
    list(rbind(c(90, 10), c(10, 30)), 0.05),
    list(rbind(c(60, 400), c(400, 90)), 0.1),
    list(rbind(c(280, 120), c(120, 180)), 0.15),
    list(rbind(c(2800, 1200), c(1200, 1800)), 0.15),
    list(rbind(c(40, 17), c(17, 26)), 0.3)
  )
  exact <- vapply(
    cases,
    function(case) {
      masses <- two_state_log_masses(c(t(case[[1]])) + 0.5, joint, case[[2]])
      expected <- -diff(masses) +
        diff(two_state_log_masses(rep(0.5, 4), joint, case[[2]]))
      test <- bayes_test(
        fit_markov(counts = case[[1]]),
        null,
        epsilon = case[[2]]
      )
      expect_lte(test$se, 0.11)
      expect_close(test$log_bayes_factor, expected, 4 * test$se + 0.01)
      expect_identical(test$p_value, NA_real_)
      masses
    },
    c(0, 0)
  )
  expect_lt(max(apply(exact, 1, min)), log(1e-30))
})

test_that("rare sides of larger chains match a count of many draws", {
  withr::local_seed(2)
  shapes <- list(
    rep(0.25, 16),
    c(60, 9, 5, 7, 50, 12, 8, 10, 70) * 20,
    c(9, 1, 0.3, 2, 14, 0.3, 0.3, 3, 5),
    c(0, 4, 2, 3, 0, 5, 6, 1, 0)
  )
  for (shape in shapes) {
    draws <- joint_laws(
      draw_simplex_law(
        dirichlet_law(shape, sqrt(length(shape))),
        2e5,
        c(1, 2),
        "cells"
      ),
      shape > 0
    )
    center <- colMeans(draws)
    distance <- do.call(pmax, as.data.frame(abs(t(t(draws) - center))))
    for (inside in c(TRUE, FALSE)) {
      estimate <- rare_probability(
        shape,
        center,
        quantile(distance, if (inside) 0.002 else 0.998),
        inside,
        sum(shape) < 100
      )
      expect_close(estimate$log, log(0.002), 4 * sqrt(estimate$se^2 + 1 / 400))
    }
  }
})

test_that("the standard error is that of repeated runs", {
  withr::local_seed(3)
  fit <- fit_markov(counts = rbind(c(50, 30, 9), c(20, 9, 40), c(19, 30, 60)))
  runs <- replicate(
    40,
    unlist(bayes_test(fit, matrix(1 / 3, 3, 3), 0.02)[c(
      "log_bayes_factor",
      "se"
    )])
  )
  expect_close(sd(runs[1, ]), mean(runs[2, ]), relative = 0.4)
})

test_that("a point null has its closed form, and a valid p-value", {
  test <- bayes_test(fit_markov(counts = rbind(c(8, 2), c(3, 6))), null)
  expect_close(
    test$log_bayes_factor,
    log(0.7^8 * 0.3^2 * 0.4^3 * 0.6^6 * pi^2 / beta(8.5, 2.5) / beta(3.5, 6.5)),
    1e-12
  )
  expect_equal(
    path_coverage(null, 1, 8, function(fit) {
      exp(-bayes_test(fit, null)$log_bayes_factor)
    }),
    1
  )
})

test_that("partitions test the merged chains against the merged null", {
  withr::local_seed(4)
  x <- rnorm(500)
  fine <- fit_markov(x, breaks = qnorm(1:3 / 4))
  tests <- bayes_test(
    fine,
    matrix(1 / 4, 4, 4),
    partitions = list(c("lo", "lo", "up", "up"), 1:4)
  )
  expect_equal(
    tests$log_bayes_factor,
    c(
      bayes_test(
        fit_markov(x, breaks = 0),
        matrix(1 / 2, 2, 2)
      )$log_bayes_factor,
      bayes_test(fine, matrix(1 / 16, 4, 4))$log_bayes_factor
    )
  )
  lopsided <- bayes_test(
    fit_markov(counts = null * 100),
    null,
    0.1,
    partitions = list(1:2, 2:1)
  )
  direct <- bayes_test(fit_markov(counts = null * 100), null, 0.1)
  expect_close(lopsided$log_bayes_factor, rep(direct$log_bayes_factor, 2), 0.4)
})

test_that("the Hoeffding test follows its definition", {
  counts <- rbind(c(41, 17), c(17, 25)) * 1000
  test <- hoeffding_test(fit_markov(counts = counts), null, 0.06)
  expect_equal(test$statistic, max(abs(c(t(counts)) / 1e5 - joint)))
  expect_false(test$reject)
  expect_equal(
    test$error_bound,
    8 * exp(-0.3^2 * (1e5 * 0.03 - 2 / 0.3)^2 / 2e5)
  )
  expect_true(hoeffding_test(fit_markov(counts = counts), null, 0.005)$reject)
  expect_output(print(test), "not rejected")
})
