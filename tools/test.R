# Runs the tests on this checkout. An argument selects test files by pattern.
# With CI=true, any skip is a failure, but that of a long study not asked for.

source("tools/setup.R")
install_missing(c(
  "coda",
  "future.apply",
  "ggplot2",
  "posterior",
  "progressr",
  "testthat",
  "withr"
))
install_checkout()

Sys.setenv(NOT_CRAN = "true")
results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  filter = c(commandArgs(trailingOnly = TRUE), ".")[1],
  package = "credconf",
  load_package = "installed",
  reporter = "check",
  stop_on_failure = FALSE
))

failed <- results$failed > 0 | results$error | results$warning > 0
skipped <- results$skipped
left_out <- vapply(
  results$result,
  function(outcomes) {
    any(vapply(outcomes, conditionMessage, "") == "Reason: a long study")
  },
  NA
)
cat(
  sum(!failed & !skipped),
  "passed,",
  sum(failed),
  "failed,",
  sum(skipped),
  "skipped\n"
)
quit(
  status = as.integer(
    any(failed) || (Sys.getenv("CI") == "true" && any(skipped & !left_out))
  )
)
