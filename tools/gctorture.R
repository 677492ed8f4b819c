# Runs every C entry point while R collects garbage at each allocation, which
# exposes a missing PROTECT. R code is too slow under that, so the calls that a
# copy of the package makes are recorded, and then replayed.

source("tools/setup.R")
install_missing("withr")
install_checkout()
invisible(compiler::enableJIT(0))
options(cli.progress_show_after = Inf)

namespace <- asNamespace("credconf")
copy <- new.env(parent = namespace)
for (name in names(Filter(is.function, as.list(namespace)))) {
  copy[[name]] <- `environment<-`(namespace[[name]], copy)
}
recorded <- new.env()
copy$.Call <- function(routine, ...) {
  if (is.null(recorded[[routine$name]])) {
    recorded[[routine$name]] <- list(routine, ...)
  }
  .Call(routine, ...)
}

# Generics of other packages would dispatch to the originals.
copy$confint <- copy$confint.credconf_fit
sys.source("tests/testthat/helper-examples.R", copy)
exercise <- quote({
  # The routines that call back to R get cheap functions and few points.
  flat <- function(points) {
    list(log_prior = -c(points)^2, log_likelihood = -c(points)^2 / 9)
  }
  run_smc(flat, c(evaluated(flat, rbind(-10:10 / 5)), log_share = 0), 21, 1)
  model_values(
    list(log_prior = sum, names = "a", vectorised = FALSE),
    "log_prior",
    rbind(c(1, 2))
  )

  fits <- example_fits()
  lapply(example_results(fits), answers_of)
  lapply(fits, sample_posterior, 3)
  signal_count(fits$sparse)
  marginal_cdf(fits$sparse, 0)
  confint(fits$process, of = "mean")
  confint(fits$markov, of = "stationary")
  simulate.credconf_markov(fits$markov)
  bayes_test(fit_markov(counts = diag(300, 2) + 100), matrix(0.5, 2, 2), 0.01)
  escape_probability(rep(1, 4), rep(0.25, 4), 0.7, FALSE)
  predict.credconf_markov(fits$markov, 2)
  divergence(diag(3))
  check_cells(1e7, 1, "draws")
  .Call(C_lanes, core_context(""))
})
invisible(eval(exercise, new.env(parent = copy)))

routines <- names(getDLLRegisteredRoutines("credconf")$.Call)
if (!all(routines %in% names(recorded))) {
  stop("Never called: ", toString(setdiff(routines, names(recorded))))
}
for (arguments in as.list(recorded)) {
  expected <- do.call(.Call, arguments, quote = TRUE)
  gctorture(TRUE)
  result <- do.call(.Call, arguments, quote = TRUE)
  gctorture(FALSE)
  stopifnot(identical(result, expected))
}
cat(length(routines), "entry points survive gctorture()\n")
