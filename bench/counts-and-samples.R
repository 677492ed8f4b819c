# Multinomial and distribution fits against their peers.

source("bench/harness.R")
install_missing(c("gtools", "qqconf"))
set.seed(1)

# The band's bounds are cached, which a benchmark must not use.
fresh_band <- function(x, level) {
  assign("key", NULL, credconf:::last_bounds)
  confidence_set(fit_distribution(x), level)
}

skewed_counts <- function(n, k) c(rmultinom(1, n, rexp(k)))

comparison_head()

shapes <- list(
  `3 cells of 2e-5` = rep(2e-5, 3),
  `3 cells of 5` = rep(5, 3),
  `1,000 cells of 0.5` = rep(0.5, 1000),
  `1,000 mixed cells` = 10^runif(1000, -2, 3),
  `1e5 cells of 2` = rep(2, 1e5)
)
for (case in names(shapes)) {
  shape <- shapes[[case]]
  fit <- fit_multinomial(0 * shape, shape)
  n_draws <- 4e6 %/% length(shape)
  compare(
    paste("4e6 Dirichlet values,", case),
    ours(sample_posterior(fit, n_draws)),
    "`gtools::rdirichlet()`",
    theirs(gtools::rdirichlet(n_draws, shape)),
    faster = 6
  )
}

counts <- skewed_counts(1e4, 225)
# MultinomialCI is in CRAN's archive only, so it is timed if you have installed it.
if (requireNamespace("MultinomialCI", quietly = TRUE)) {
  compare(
    "Fit and simultaneous intervals, K = 225, n = 1e4",
    ours(confint(
      fit_multinomial(counts, categories = 1:225),
      simultaneous = TRUE
    )),
    "MultinomialCI",
    theirs(MultinomialCI::multinomialCI(counts, 0.05)),
    faster = 10
  )
}

counts <- skewed_counts(1e6, 1e4)
fit <- fit_multinomial(counts)
compare(
  "`confint()`, 1e4 cells, n = 1e6",
  ours(confint(fit)),
  "Clopper-Pearson by `qbeta()`",
  theirs(cbind(
    qbeta(0.025, counts, 1e6 - counts + 1),
    qbeta(0.975, counts + 1, 1e6 - counts)
  )),
  within = 5
)

x <- rnorm(1e4)
compare(
  "Fit and band, n = 1e4, level 0.93",
  ours(fresh_band(x, 0.93)),
  "qqconf's search",
  theirs(qqconf::get_bounds_two_sided(0.07, 1e4, method = "search")),
  faster = 20
)
fit <- fit_distribution(x)
compare(
  "4,000 draws of the mean, n = 1e4",
  ours(sample_posterior(fit, 4000, of = "mean")),
  "a loop over `rexp()`",
  theirs(replicate(4000, {
    weight <- rexp(1e4)
    sum(weight * x) / sum(weight)
  })),
  faster = 10
)

x <- rnorm(1e5)
smaller <- ours(fresh_band(x, 0.95))
compare(
  "Fit and band, n = 1e5",
  smaller,
  "qqconf's approximation",
  theirs(qqconf::get_bounds_two_sided(0.05, 1e5, method = "approximate")),
  faster = 3
)
x <- rnorm(1e6)
compare(
  "Fit and band, n = 1e6",
  ours(fresh_band(x, 0.95)),
  "n = 1e5",
  smaller,
  within = 12
)

table_head("n", "Mean width of the 95% band, over qqconf's", "Target")
for (n in c(10, 100, 1e3, 1e4, 1e4 + 1, 1e5)) {
  band <- fresh_band(rnorm(n), 0.95)
  peer <- qqconf::get_bounds_two_sided(0.05, n)
  ratio <- mean(band$upper[-(n + 1)] - band$lower[-1]) /
    mean(peer$upper_bound - peer$lower_bound)
  table_row(
    format(n, big.mark = ",", scientific = FALSE),
    sprintf("%.3f", ratio),
    if (n <= 1e4) "1.05" else "1.10"
  )
}
