fit <- fit_sparse_means(c(a = 0.3, b = -1.1, c = 2.4, d = 6))

test_that("intervals are matrices named as coef(), and plain once changed", {
  intervals <- confint(fit)
  expect_identical(
    dimnames(intervals),
    list(names(coef(fit)), c("lower", "upper"))
  )
  limits <- as.matrix(intervals)
  expect_named(attributes(limits), c("dim", "dimnames"))
  expect_identical(intervals[2:3, ], limits[2:3, ])
  expect_identical(intervals["d", "upper"], limits["d", "upper"])
  expect_identical(head(intervals, 2), head(limits, 2))
  expect_identical(2 * intervals, 2 * limits)
  expect_identical(-intervals, -limits)
  expect_identical(exp(intervals), exp(limits))
  expect_identical(round(intervals, 2), round(limits, 2))
  expect_identical(t(intervals), t(limits))
  expect_identical(as.data.frame(intervals), as.data.frame(limits))
  intervals[1, 1] <- limits[1, 1] <- 0
  expect_identical(intervals, limits)
})

test_that("`parm` takes names, positions, exclusions and flags", {
  expected <- confint(fit)[c("b", "d"), ]
  for (parm in list(
    c("b", "d"),
    factor(c("b", "d")),
    c(2, 4),
    -c(1, 3),
    1:4 %% 2 == 0
  )) {
    expect_identical(as.matrix(confint(fit, parm)), expected)
  }
  expect_identical(as.matrix(confint(fit, 4:1)), confint(fit)[4:1, ])
  expect_identical(dim(confint(fit, integer())), c(0L, 2L))
  expect_identical(rownames(confint(fit_sparse_means(1:3), 3)), "3")
})

test_that("bad arguments are refused with their class and the user's call", {
  error <- expect_refusal(confint(fit, level = 95), "input")
  expect_identical(conditionCall(error), quote(confint(fit, level = 95)))
  error <- expect_refusal(credible_set(fit_sparse_means("a")), "input")
  expect_identical(conditionCall(error), quote(fit_sparse_means("a")))
  expect_refusal(confint(fit, method = "anytime"), "unsupported")
  expect_refusal(sample_posterior(fit, 1e9), "limit")
  expect_refusals({
    confint(fit, level = 95)
    credible_set(fit, level = NA)
    confint(fit, "z")
    confint(fit, 0.9)
    confint(fit, TRUE)
    confint(fit_sparse_means(c(a = 1, a = 2)), "a")
    confint(fit, simultanous = TRUE)
    confint(fit, simultaneous = "yes")
    confint(fit, method = "best")
    confint(fit, of = "mean")
    confidence_set(fit, method = "calibrated")
    confidence_set(fit, metric = "hellinger")
    confidence_set(fit, max_signal = 2)
    confidence_set(fit, max_signals = 2.5)
    confidence_set(1:3)
    sample_posterior(fit, 2.7)
    sample_posterior(fit, 1e9)
    sample_posterior(fit, log = TRUE)
    marginal_quantile(fit, 95)
    covers(confint(fit), 0)
    covers(confidence_set(fit), c(0, NA, 0, 0))
    covers(fit, 0)
    enlarge(credible_set(fit), -1)
  })
})

test_that("neither a refused call nor an exact one changes any state", {
  withr::local_seed(1)
  state <- function() list(.Random.seed, options(), dev.list())
  before <- state()
  expect_error(sample_posterior(fit, -1))
  expect_error(sample_posterior(fit, log = TRUE))
  expect_error(plot(fit, level = 95))
  withr::with_options(
    list(credconf.threads = 0),
    expect_refusal(sample_posterior(fit), "input")
  )
  format(summary(fit_sparse_means(1:3)))
  confidence_set(fit)
  expect_identical(state(), before)
})

test_that("results are plain data that survive saving", {
  custom <- fit_sparse_means(1:3, size = size_custom(function(k) -k))
  is_plain <- function(x) {
    parts <- c(
      if (is.list(x)) unclass(x),
      attributes(x)[setdiff(names(attributes(x)), "names")]
    )
    (is.null(x) || is.atomic(x) || is.list(x)) &&
      all(vapply(parts, is_plain, TRUE))
  }
  for (result in list(
    custom,
    confint(custom),
    confidence_set(custom),
    bayes_test(custom),
    summary(custom)
  )) {
    expect_true(is_plain(result))
    expect_identical(
      format(unserialize(serialize(result, NULL))),
      format(result)
    )
  }
  custom$format <- 99L
  expect_refusal(confint(custom), "input", "Update credconf")
})

test_that("tidy(), glance() and as_draws() agree with the other verbs", {
  table <- tidy(fit, conf.level = 0.9)
  expect_identical(table$term, names(coef(fit)))
  expect_identical(table$estimate, unname(coef(fit)))
  expect_close(
    cbind(table$conf.low, table$conf.high),
    confint(fit, level = 0.9)
  )
  expect_close(
    cbind(table$cred.low, table$cred.high),
    credible_interval(fit, level = 0.9)
  )
  expect_identical(tidy(fit, conf.int = FALSE), table[1:5])
  expect_equal(glance(fit)$expected_signals, sum(0:4 * signal_count(fit)))

  skip_if_not_installed("posterior")
  draws <- withr::with_seed(1, posterior::as_draws(fit, n_draws = 20))
  expect_s3_class(draws, "draws_matrix")
  expect_close(unclass(draws), withr::with_seed(1, sample_posterior(fit, 20)))
  expect_identical(
    posterior::variables(posterior::as_draws(fit_sparse_means(c(
      a = 1,
      2,
      a = 3
    )))),
    c("a", "theta[2]", "a.1")
  )
})
