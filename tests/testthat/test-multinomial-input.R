test_that("counts and observations give the same fit however they are held", {
  seen <- c("b", "a", "b", "c", "b")
  fit <- fit_multinomial(c(a = 1, b = 3, c = 1))
  for (x in list(
    table(seen),
    factor(seen),
    data.frame(factor(seen)),
    cbind(n = c(a = 1L, b = 3L, c = 1L)),
    5 * c(a = 0.2, b = 0.1 * 6, c = 0.2)
  )) {
    expect_identical(fit_multinomial(x), fit)
  }
  expect_identical(fit_multinomial(seen, categories = c("a", "b", "c")), fit)
  expect_identical(
    fit_multinomial(c(1, 3, 1), categories = c("a", "b", "c")),
    fit
  )
  expect_identical(
    fit_multinomial(c(c = 1, b = 3), categories = c("a", "b", "c"))$counts,
    c(0, 3, 1)
  )
  expect_named(coef(fit_multinomial(c("10", "2", "1"))), c("1", "2", "10"))
  expect_named(coef(fit_multinomial(c("s10", "s2", "r"))), c("r", "s2", "s10"))
  expect_named(coef(fit_multinomial(c(TRUE, TRUE))), c("FALSE", "TRUE"))
  expect_output(
    print(fit_multinomial(c(seen, NA, ""))),
    "5 observations.*2 missing"
  )
  expect_warning(
    fit_multinomial(c("a", "A", "b")),
    "\"A\" and \"a\"",
    class = "credconf_warning_names"
  )
})

test_that("a table's cells are named by all its margins, and a named prior is matched", {
  table <- table(
    hair = c("dark", "fair", "fair"),
    eye = c("blue", "blue", "grey")
  )
  fit <- fit_multinomial(table, prior = 1)
  expect_equal(
    coef(fit),
    c(`dark:blue` = 2, `fair:blue` = 2, `dark:grey` = 1, `fair:grey` = 2) / 7
  )
  expect_identical(
    fit_multinomial(c(a = 1, b = 5), c(b = 3, a = 2)),
    fit_multinomial(c(a = 1, b = 5), 2:3)
  )
})

test_that("impossible cells are exactly 0, and the others are as if they were absent", {
  fit <- fit_multinomial(c(2, 1, 0, 0), c(0.03, 0.06, 0, 0))
  two <- fit_multinomial(c(2, 1), c(0.03, 0.06))
  expect_true(all(
    c(coef(fit)[3:4], confint(fit)[3:4, ], sample_posterior(fit, 9)[, 3:4]) == 0
  ))
  expect_equal(
    confint(fit, simultaneous = TRUE)[1:2, ],
    as.matrix(confint(two, simultaneous = TRUE))
  )
  expect_equal(confidence_set(fit)$radius, confidence_set(two)$radius)
})

test_that("little data give wide, valid intervals, and one category is certain", {
  for (counts in list(c(0, 3, rep(0, 12)), c(1, 0, 0))) {
    expect_true(all(confint(fit_multinomial(counts))[, "upper"] > 0.5))
  }
  expect_identical(c(confint(fit_multinomial(c(0, 0)))), c(0, 0, 1, 1))
  one <- fit_multinomial(7)
  expect_identical(c(confint(one), confint(one, of = "entropy")), c(1, 1, 0, 0))
  for (method in c("exact", "theorem")) {
    expect_close(confidence_set(one, method = method)$radius, 0, 1e-15)
  }
})

test_that("weighted counts get a posterior, but no proof and no rounding", {
  fit <- fit_multinomial(c(yes = 41.6, no = 17.25))
  expect_close(
    credible_interval(fit, "yes"),
    qbeta(c(0.025, 0.975), 42.1, 17.75),
    1e-10
  )
  expect_refusal(confint(fit), "unproved", "41.6")
  expect_refusal(confidence_set(fit), "unproved")
  expect_identical(bayes_test(fit, c(0.5, 0.5))$p_value, NA_real_)
  expect_identical(tidy(fit)$conf.low, c(NA_real_, NA_real_))
  expect_output(print(summary(fit)), "not guaranteed")
  withr::local_pdf(NULL)
  expect_silent(plot(fit))
})

test_that("joint results stop when the categories were read off the data", {
  withr::local_seed(1)
  seen <- sample(300, 100, replace = TRUE)
  for (x in list(as.character(seen), factor(seen), table(seen))) {
    fit <- fit_multinomial(x)
    expect_refusal(confidence_set(fit), "unproved", "categories")
    expect_refusal(confint(fit, simultaneous = TRUE), "unproved")
    expect_refusal(confint(fit, of = "entropy"), "unproved")
    expect_true(covers(
      confidence_set(fit_multinomial(x, categories = 1:300)),
      rep(1 / 300, 300)
    ))
  }
})

test_that("the tree counts have their totals and a finite entropy", {
  trees <- read_shared("data/bci_species.csv")
  fits <- list(fit_multinomial(trees$total), fit_multinomial(trees$plot1))
  expect_identical(vapply(fits, nobs, 0), c(21457, 448))
  expect_true(covers(
    confint(fits[[1]], of = "entropy"),
    -sum(trees$total / 21457 * log(trees$total / 21457))
  ))
})

test_that("bad counts and priors are refused", {
  fit <- fit_multinomial(c(a = 1, b = 2))
  expect_refusals({
    fit_multinomial(c(3, 1, -2))
    fit_multinomial(c(3, NA))
    fit_multinomial(c(a = 1, a = 2))
    fit_multinomial(c(1, 6, 6, 2), categories = 1:6)
    fit_multinomial(c("a", "z"), categories = c("a", "b"))
    fit_multinomial(data.frame(a = 1:2, b = 1:2))
    fit_multinomial(character())
    fit_multinomial(c(1e12, 1))
    fit_multinomial(c(2, 1, 1), prior = c(1, 1, 0))
    fit_multinomial(c(a = 2, b = 1), prior = c(x = 1, y = 2))
    fit_multinomial(1:3, prior = 1:2)
    fit_multinomial(1:3, prior = -1)
    confint(fit_multinomial(c(1.5, 2)))
    confidence_set(fit_multinomial(c("a", "b")))
    confidence_set(fit, metric = "hellinger", method = "theorem")
    covers(confidence_set(fit), c(9, 3))
    enlarge(confidence_set(fit, method = "anytime"), 1)
    bayes_test(fit)
  })
})

test_that("multinomial results print their claims", {
  fit <- fit_multinomial(c(red = 20, green = 35, blue = 45))
  expect_snapshot({
    fit
    confint(fit, method = "anytime")
    credible_set(fit)
    confidence_set(fit, method = "theorem")
    confidence_set(fit, method = "anytime")
  })
})

test_that("an accent in two Unicode forms is pointed out", {
  expect_warning(
    fit <- fit_multinomial(c("caf\u00e9", "cafe\u0301", "tea")),
    "two Unicode forms",
    class = "credconf_warning_names"
  )
  expect_length(coef(fit), 3)
  expect_silent(fit_multinomial(c("p\u00e9", "p\u00e8", "pe")))
  expect_silent(fit_multinomial(c("pe\u0301", "pe\u0300", "pe", "p?")))
})
