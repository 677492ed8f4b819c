# Every element, where expect_equal() would average.
expect_close <- function(actual, expected, absolute = 0, relative = 0) {
  stopifnot(length(actual) == length(expected))
  excess <- abs(c(actual) - c(expected)) -
    (absolute + relative * abs(c(expected)))
  expect_lte(max(excess), 0)
}

# Simulated frequencies, within 4.5 binomial standard errors.
expect_frequency <- function(observed, probability, n) {
  expect_close(
    observed,
    probability,
    4.5 * sqrt(probability * (1 - probability) / n) + 2 / n
  )
}

expect_refusal <- function(call, kind, pattern = NULL) {
  expect_error(call, pattern, class = paste0("credconf_error_", kind))
}

# Records the class and message with which each call in a block is refused.
expect_refusals <- function(block, frame = parent.frame()) {
  lines <- lapply(as.list(substitute(block))[-1], function(call) {
    error <- expect_error(eval(call, frame), class = "credconf_error")
    c(paste(">", deparse1(call)), class(error)[1], conditionMessage(error), "")
  })
  expect_snapshot_output(writeLines(unlist(lines)))
}

# The public data sets, which are not part of the package.
read_shared <- function(path) {
  file <- file.path(Sys.getenv("CREDCONF_SHARED", "../../../shared"), path)
  skip_if_not(file.exists(file), "the shared data are absent")
  utils::read.csv(file)
}

skip_unless_extended <- function() {
  skip_if_not(Sys.getenv("CREDCONF_EXTENDED_TESTS") == "true", "a long study")
}

sparse_truth <- function(n, n_signals, value) {
  rep(c(value, 0), c(n_signals, n - n_signals))
}

all_slabs <- list(slab_laplace(0.7), slab_cauchy(1.3), slab_normal(2.5))
