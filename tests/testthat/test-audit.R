binomial_audit <- function(
  truth,
  n_replicates,
  fit = function(counts) fit_multinomial(counts, c(8, 2)),
  ...
) {
  audit_coverage(truth, function(p) rmultinom(1, 20, p), fit, n_replicates, ...)
}

test_that("coverage and size match their exact sums, for each truth of a grid", {
  withr::local_seed(1)
  audit <- binomial_audit(
    list(low = c(0.3, 0.7), high = c(0.8, 0.2)),
    1500,
    parm = 1,
    level = 0.8
  )
  expect_named(
    audit,
    c("truth", "parameter", "set", "coverage", "se", "size", "n_failed")
  )
  expect_identical(audit$truth, rep(c("low", "high"), each = 2))
  for (row in 1:4) {
    p <- c(0.3, 0.3, 0.8, 0.8)[row]
    limits <- binomial_table(
      20,
      c(8, 2),
      if (audit$set[row] == "credible") credible_interval else confint,
      level = 0.8
    )
    expect_frequency(
      audit$coverage[row],
      sum(dbinom(0:20, 20, p)[limits[, 1] <= p & p <= limits[, 2]]),
      1500
    )
    expect_close(
      audit$size[row],
      sum(dbinom(0:20, 20, p) * limits %*% c(-1, 1)),
      0.005
    )
  }
  expect_equal(audit$se, sqrt(audit$coverage * (1 - audit$coverage) / 1500))
  withr::local_pdf(NULL)
  expect_silent(plot(audit))
})

test_that("every kind of fit can be audited", {
  withr::local_seed(2)
  withr::local_pdf(NULL)
  p <- rbind(c(0.8, 0.2), c(0.4, 0.6))
  audits <- list(
    audit_coverage(
      c(0, 2, 6),
      function(theta) rnorm(3, theta),
      function(x) fit_sparse_means(x, 1),
      30,
      simultaneous = TRUE
    ),
    audit_coverage(pexp, function(cdf) rexp(20), fit_distribution, 30),
    audit_coverage(
      list(1, 2),
      function(rate) rexp(20, rate),
      fit_distribution,
      30,
      of = "quantile",
      at = 0.5,
      target = function(rate) log(2) / rate
    ),
    audit_coverage(
      p,
      function(p) simulate_chain(p, 30),
      function(x) fit_markov(x, 1:2),
      30
    ),
    binomial_audit(
      data.frame(`1` = c(0.2, 0.6), `2` = c(0.8, 0.4), check.names = FALSE),
      30,
      joint = TRUE
    )
  )
  expect_identical(vapply(audits, nrow, 0L), c(8L, 2L, 4L, 8L, 4L))
  for (audit in audits) {
    expect_gte(min(audit$coverage[audit$set == "confidence"]), 0.8)
    expect_silent(plot(audit))
  }
})

test_that("a failed replicate is counted, shown, and a miss; the others are kept", {
  withr::local_seed(3)
  fussy <- function(counts) {
    if (counts[1] == 10) stop("a tie {x}") else fit_multinomial(counts)
  }
  audit <- binomial_audit(c(0.5, 0.5), 400, fussy, level = 0.999999)
  n_failed <- nrow(attr(audit, "failures"))
  expect_frequency(n_failed / 400, dbinom(10, 20, 0.5), 400)
  expect_equal(audit$coverage, rep(1 - n_failed / 400, 4))
  expect_output(
    print(audit),
    paste0("[", n_failed, "] a tie {x}"),
    fixed = TRUE
  )
  expect_refusal(
    binomial_audit(c(0.5, 0.5), 5, function(counts) 1),
    "input",
    "Every replicate failed"
  )
})

test_that("a cluster of workers gives the same audit, and reports progress", {
  skip_if_not_installed("future.apply")
  skip_if_not_installed("progressr")
  skip_on_cran()
  # As at the prompt, the functions use a global variable.
  workspace <- globalenv()
  workspace$audit_size <- 25
  withr::defer(rm("audit_size", envir = workspace))
  simulate <- eval(quote(function(p) rmultinom(1, audit_size, p)), workspace)
  fit <- eval(
    quote(function(x) if (x[1] == 5) stop("five") else fit_multinomial(x)),
    workspace
  )
  run <- function() {
    withr::with_seed(
      4,
      list(audit_coverage(c(0.2, 0.8), simulate, fit, 250), runif(1))
    )
  }
  alone <- run()
  old <- future::plan(future::multisession, workers = 2)
  withr::defer(future::plan(old))
  updates <- 0
  withr::local_options(progressr.enable = TRUE)
  together <- withCallingHandlers(run(), progression = function(condition) {
    updates <<- updates + 1
  })
  expect_identical(together, alone)
  expect_gt(updates, 50)

  # Functions that use nothing from outside themselves
  bare <- audit_coverage(
    c(0.5, 0.5),
    function(p) c(5, 5),
    function(x) fit_multinomial(x),
    4
  )
  expect_identical(bare$coverage, rep(1, 4))
  radii <- function() {
    withr::with_seed(
      1,
      contraction(
        0:1,
        function(truth, n) runif(n),
        function(x) fit_boundary(x, 1),
        c(10, 20),
        4
      )
    )
  }
  in_parallel <- radii()
  future::plan(future::sequential)
  expect_identical(in_parallel, radii())
})
