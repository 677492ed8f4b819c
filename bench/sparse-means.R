# Sparse means against their peers.

source("bench/harness.R")
install_missing(c("ashr", "EbayesThresh", "SequenceSpikeSlab"))

# A call that sets `x` to `n` z-scores, 1% of them signals of 5.
data_of <- function(n) {
  bquote({
    set.seed(1)
    x <- rnorm(.(n), rep(c(5, 0), .(n) * c(0.01, 0.99)))
  })
}

geometric <- size_custom(function(k) -0.05 * k)

comparison_head()

eval(data_of(1e4))
fit <- fit_sparse_means(x)
invisible(loadNamespace("SequenceSpikeSlab"))
fastest <- min(
  theirs(SequenceSpikeSlab::fast_spike_slab_beta(x, show_progress = FALSE)),
  theirs(SequenceSpikeSlab::general_sequence_model(x, show_progress = FALSE))
)
compare(
  "Fit, Beta weight, n = 1e4",
  ours(fit_sparse_means(x)),
  "SequenceSpikeSlab's fastest",
  fastest,
  faster = 1000
)
compare(
  "Fit, geometric size, n = 1e4",
  ours(fit_sparse_means(x, size = geometric)),
  "SequenceSpikeSlab",
  theirs(SequenceSpikeSlab::general_sequence_model(
    x,
    log_prior = -0.05 * (0:1e4),
    show_progress = FALSE
  )),
  faster = 200
)
compare(
  "1,000 draws, n = 1e4",
  ours(sample_posterior(fit, 1000)),
  "`rnorm(1e7)`",
  theirs(rnorm(1e7)),
  faster = 5
)

for (n in c(1e3, 1e4)) {
  after_loading <- function(package) {
    bquote({
      loadNamespace(.(package))
      .(data_of(n))
    })
  }
  compare(
    paste("First fit and `confint()`, n =", figure(n)),
    by_threads(
      first_seconds,
      after_loading("credconf"),
      quote(confint(credconf::fit_sparse_means(x)))
    ),
    "ashr with intervals",
    first_seconds(
      after_loading("ashr"),
      quote(ashr::ashci(ashr::ash(x, 1), trace = FALSE))
    ),
    faster = if (n == 1e3) 20 else 100
  )
}

eval(data_of(1e6))
fit <- fit_sparse_means(x)
reading <- theirs(pnorm(x))
against_reading <- function(job, ours, within) {
  compare(
    paste0(job, ", n = 1e6"),
    ours,
    "`pnorm(x)`",
    reading,
    within = within
  )
}
laplace <- ours(fit_sparse_means(x))
against_reading("Fit, Beta weight", laplace, 4)
compare(
  "The same",
  laplace,
  "EbayesThresh",
  theirs(EbayesThresh::ebayesthresh(x, sdev = 1)),
  faster = 3
)
compare(
  "Fit, Cauchy slab, n = 1e6",
  ours(fit_sparse_means(x, slab = slab_cauchy())),
  "Laplace slab",
  laplace,
  within = 3
)
against_reading(
  "Fit, geometric size",
  ours(fit_sparse_means(x, size = geometric)),
  30
)
against_reading("`confint()`", ours(confint(fit)), 8)
against_reading("`confidence_set()`", ours(confidence_set(fit)), 20)

growing <- alist(
  Fit = fit_sparse_means(x),
  `Fit, geometric size` = fit_sparse_means(
    x,
    size = size_custom(function(k) -0.05 * k)
  ),
  `Fit and intervals` = confint(fit_sparse_means(x)),
  `Fit and ball` = confidence_set(fit_sparse_means(x))
)
at_million <- lapply(growing, by_threads, measure = seconds)
eval(data_of(1e7))
for (job in names(growing)) {
  compare(
    paste0(job, ", n = 1e7"),
    by_threads(seconds, growing[[job]]),
    "n = 1e6",
    at_million[[job]],
    within = 12
  )
}

table_head(
  "Job, n = 1e7",
  "Peak bytes a coordinate, with `x` (target: under 100)"
)
for (job in names(growing)) {
  setup <- bquote({
    library(credconf)
    .(data_of(1e7))
  })
  table_row(job, figure(8 + peak_bytes(setup, growing[[job]]) / 1e7))
}
