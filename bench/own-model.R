# A user's model and the audit: overheads, and the sampler against MCMCpack.

source("bench/harness.R")
install_missing(c("coda", "future.apply", "MCMCpack"))
set.seed(1)

table_head("Job", "Measured", "Target")

# Small differences drown in a machine's drift, so two calls take turns.
time_ratio <- function(first, second) {
  timed <- function(call) {
    gc()
    elapsed(call, globalenv())
  }
  median(replicate(15, timed(first) / timed(second)))
}

# The share of a fit's time that is not spent in the user's two functions. Their
# time is that of calling them as often from a bare compiled loop.
y <- rnorm(100, 3, 2)
log_likelihood <- function(theta, data) {
  sum(dnorm(data, theta[["mean"]], theta[["sd"]], log = TRUE))
}
log_prior <- function(theta) {
  dnorm(theta[["mean"]], 0, 100, log = TRUE) +
    dexp(theta[["sd"]], 0.1, log = TRUE)
}
sample_prior <- function(n) cbind(mean = rnorm(n, 0, 100), sd = rexp(n, 0.1))
normal <- bayes_model(
  log_likelihood,
  log_prior,
  sample_prior,
  lower = c(sd = 0)
)
calls <- 0
counted <- normal
counted$log_likelihood <- function(theta, data) {
  calls <<- calls + 1
  log_likelihood(theta, data)
}
seeded_fit <- function(model) {
  set.seed(2)
  fit_model(model, y)
}
invisible(seeded_fit(counted))
bare_loop <- function(theta) {
  for (i in seq_len(calls)) {
    log_likelihood(theta, y) + log_prior(theta)
  }
}
total <- theirs(seeded_fit(normal))
outside <- 1 -
  time_ratio(quote(bare_loop(c(mean = 3, sd = 2))), quote(seeded_fit(normal)))
table_row(
  paste0(
    "Time outside the user's functions, of a fit of ",
    milliseconds(total),
    " ms"
  ),
  sprintf("%.0f%%", 100 * outside),
  "20%"
)

design <- cbind(1, matrix(rnorm(4 * 300), 300))
outcome <- rbinom(300, 1, plogis(design %*% c(-0.5, 1, -1, 0.5, 0)))
logistic_likelihood <- function(theta, data) {
  sum(plogis((2 * data - 1) * (design %*% theta), log.p = TRUE))
}
logistic_prior <- function(theta) sum(dnorm(theta, 0, 10, log = TRUE))
logistic <- bayes_model(logistic_likelihood, logistic_prior, function(n) {
  matrix(rnorm(5 * n, 0, 10), n)
})

# The effective size comes from the spread of the posterior means over 40 runs.
effective_rate <- function(sample) {
  start <- Sys.time()
  runs <- lapply(1:40, sample)
  each <- as.double(Sys.time() - start, units = "secs") / 40
  mean(apply(runs[[1]], 2, var)) /
    mean(apply(sapply(runs, colMeans), 1, var)) /
    each
}
metropolis <- function(run) {
  capture.output(
    draws <- MCMCpack::MCMCmetrop1R(
      function(theta) {
        logistic_likelihood(theta, outcome) + logistic_prior(theta)
      },
      numeric(5),
      seed = run
    )
  )
  draws
}
invisible(metropolis(1))
rates <- c(
  effective_rate(function(run) fit_model(logistic, outcome)$draws),
  effective_rate(metropolis)
)
table_row(
  "Effective draws a second, logistic regression, beside `MCMCmetrop1R()`",
  paste0(
    figure(rates[1]),
    " against ",
    figure(rates[2]),
    ": ",
    figure(rates[1] / rates[2]),
    "x"
  ),
  "2x"
)

studies <- list(
  `a multinomial` = list(
    1:4 / 10,
    function(p) rmultinom(1, 200, p),
    fit_multinomial,
    500
  ),
  `the normal model` = list(
    c(mean = 3, sd = 2),
    function(theta) rnorm(100, theta[1], theta[2]),
    function(data) fit_model(normal, data),
    3
  )
)
for (case in names(studies)) {
  study <- studies[[case]]
  by_hand <- function() {
    for (i in seq_len(study[[4]])) {
      confint(study[[3]](study[[2]](study[[1]])))
    }
  }
  added <- time_ratio(quote(do.call(audit_coverage, study)), quote(by_hand())) -
    1
  table_row(
    paste("The audit adds to the fits and intervals of", case),
    sprintf("%.0f%%", 100 * added),
    "10%"
  )
}

study[[4]] <- 60
alone <- theirs(do.call(audit_coverage, study))
future::plan(future::multisession, workers = 2)
invisible(do.call(audit_coverage, replace(study, 4, 4)))
table_row(
  "Two workers, on 60 such fits",
  paste0(figure(alone / theirs(do.call(audit_coverage, study))), "x"),
  "1.7x"
)
future::plan(future::sequential)
