z <- withr::with_seed(1, rnorm(70001, sparse_truth(70001, 3000, 3)))

all_results <- function(slab) {
  fit <- fit_sparse_means(z, slab = slab)
  list(
    inclusion(fit),
    coef(fit),
    c(confint(fit)),
    confidence_set(fit)$radius,
    inclusion(fit_sparse_means(z, size = size_complexity(), slab = slab)),
    withr::with_seed(2, c(sample_posterior(fit, 30)))
  )
}

test_that("the number of threads changes no result", {
  for (slab in all_slabs) {
    expect_identical(
      withr::with_options(list(credconf.threads = 1), all_results(slab)),
      withr::with_options(list(credconf.threads = 2), all_results(slab))
    )
  }
})

test_that("vector code matches scalar code, to rounding", {
  lanes_used <- function() .Call(C_lanes, core_context(""))
  for (slab in all_slabs) {
    scalar <- withr::with_options(
      list(credconf.lanes = 1),
      unlist(all_results(slab))
    )
    for (lanes in c(4, 8)) {
      withr::local_options(credconf.lanes = lanes)
      expect_lte(lanes_used(), lanes)
      expect_close(unlist(all_results(slab)), scalar, 1e-9, 1e-9)
    }
  }
  expect_identical(
    withr::with_options(list(credconf.lanes = 1), lanes_used()),
    1L
  )
})

test_that("forked processes use one thread, and get the same results", {
  skip_on_os("windows")
  expected <- coef(fit_sparse_means(z))
  job <- parallel::mcparallel({
    first <- thread_count()
    .onLoad() # as if the package were first loaded here
    list(c(first, thread_count()), coef(fit_sparse_means(z)))
  })
  result <- parallel::mccollect(job, wait = FALSE, timeout = 60)
  expect_identical(result[[1]], list(c(1, 1), expected))
})

test_that("long work reports progress, and can be left from within", {
  fit <- fit_sparse_means(z, slab = slab_cauchy())
  at <- seq(-2, 2, length.out = 10)
  withr::local_options(cli.progress_show_after = 0, cli.dynamic = FALSE)
  expect_match(
    capture_messages(marginal_cdf(fit, at)),
    "Integrating the posterior",
    all = FALSE
  )
  expect_identical(cli::cli_progress_num(), 0L)
  updates <- 0
  leave_at_second <- function(message) {
    updates <<- updates + 1
    if (updates == 2) stop("left") else invokeRestart("muffleMessage")
  }
  expect_error(
    withCallingHandlers(marginal_cdf(fit, at), message = leave_at_second),
    "left"
  )
  expect_identical(cli::cli_progress_num(), 0L)
  withr::local_options(cli.progress_show_after = Inf)
  expect_silent(marginal_cdf(fit, at))
})

test_that("an interrupt stops the core before it finishes", {
  skip_on_os("windows")
  interrupt <- function() tools::pskill(Sys.getpid(), tools::SIGINT)
  outcome_of <- function(code) {
    tryCatch(code, interrupt = function(condition) "stopped")
  }
  # A shell's background job ignores the signal, and R 4.6 leaves that alone.
  skip_if(
    is.null(outcome_of(if (interrupt()) Sys.sleep(1))),
    "this process ignores interrupts"
  )
  fit <- fit_sparse_means(z, slab = slab_cauchy())
  context <- core_context("")
  reached <- 0
  context$progress <- function(done) {
    if (reached == 0) {
      interrupt()
    }
    reached <<- done
  }
  outcome <- outcome_of(
    .Call(C_marginal_cdf, fit, seq(-2, 2, length.out = 40), context)
  )
  expect_identical(outcome, "stopped")
  expect_lt(reached, 0.5)
})

test_that("a damaged fit is an error, not a crash", {
  fit <- fit_sparse_means(1:3)
  expect_error(sample_posterior(replace(fit, "se", list(c(1, 2)))), "damaged")
  expect_error(credible_set(replace(fit, "inclusion", list("a"))), "damaged")
  expect_error(signal_count(replace(fit, "n_used", list(2L))), "damaged")
})

test_that("the sort agrees with R's on awkward values", {
  withr::local_seed(3)
  cases <- list(
    double(),
    c(NA, NaN),
    rnorm(1e5),
    c(rpois(5e4, 2), NA, -0, Inf, -Inf),
    rep(1.5, 100),
    sample(c(1 + (1:3000) * 2^-52, 10^runif(3000, -320, 300))),
    -(1:1e4) + 0
  )
  for (x in cases) {
    expect_identical(sort_numbers(x), sort(x))
  }
})
