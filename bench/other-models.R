# Mixtures, regression, boundaries and finite priors, beside their peers.

source("bench/harness.R")
install_missing(c("BNPmix", "coda", "MASS", "mgcv"))
set.seed(1)

three_groups <- function(n) rnorm(n, sample(c(-3, 0, 4), n, TRUE, c(3, 5, 2)))

# `run()` gives a list of chains. Warm-up counts in the time.
effective_per_second <- function(run) {
  time <- system.time(chains <- run(), gcFirst = TRUE)[["elapsed"]]
  sum(vapply(chains, coda::effectiveSize, 0)) / time
}

# BNPmix's default prior, on the standardised scale.
our_chains <- function(x, thin) {
  fit <- suppressWarnings(fit_mixture(
    x,
    rate = 1,
    spread = sqrt(0.5),
    thin = thin
  ))
  asplit(matrix(fit$n_clusters, ncol = 4, byrow = TRUE), 2)
}

their_chains <- function(x, method, n_sweeps) {
  fit <- BNPmix::PYdensity(
    c(scale(x)),
    mcmc = list(
      niter = n_sweeps,
      nburn = n_sweeps / 5,
      method = method,
      model = "LS",
      hyper = FALSE,
      print_message = FALSE
    ),
    prior = list(strength = 1, discount = 0, m0 = 0, k0 = 1, a0 = 2, b0 = 1),
    output = list(out_type = "CLUST")
  )
  list(apply(fit$clust, 1, function(cluster) length(unique(cluster))))
}

table_head(
  "Effective cluster counts a second, 1 thread",
  "BNPmix: MAR; ICS; SLI",
  "Ours",
  "Ratio",
  "Target"
)
old <- options(credconf.threads = 1)
for (case in list(
  list(
    name = "`galaxies`",
    x = MASS::galaxies,
    thin = 4,
    n_sweeps = 2e4,
    target = 3
  ),
  list(
    name = "`faithful$waiting`",
    x = faithful$waiting,
    thin = 4,
    n_sweeps = 1e4,
    target = 3
  ),
  list(
    name = "n = 5,000",
    x = three_groups(5000),
    thin = 2,
    n_sweeps = 2500,
    target = 10
  )
)) {
  peer <- vapply(
    c("MAR", "ICS", "SLI"),
    function(method) {
      effective_per_second(function() {
        their_chains(case$x, method, case$n_sweeps)
      })
    },
    0
  )
  own <- effective_per_second(function() our_chains(case$x, case$thin))
  table_row(
    case$name,
    paste(figure(peer), collapse = "; "),
    figure(own),
    paste0(figure(own / max(peer)), "x"),
    paste0(case$target, "x", if (own < case$target * max(peer)) ", **missed**")
  )
}
options(old)

table_head(
  "Mixture of n values",
  "Nanoseconds a value and sweep, 1 and 2 threads"
)
prior <- fit_mixture(faithful$waiting)$prior
for (n in 10^(4:6)) {
  z <- sort(c(scale(three_groups(n))))
  time <- ours(credconf:::sample_mixture(z, prior, c(1, 9, 1), c(1, 1)))
  table_row(figure(n), paste(figure(1e9 * time / (40 * n)), collapse = "; "))
}

comparison_head()
wide <- data.frame(matrix(rnorm(21e6), ncol = 21))
compare(
  "Linear fit and intervals, n = 1e6, p = 20",
  ours(confint(fit_regression(X1 ~ ., wide))),
  "`lm()`, `confint()`",
  theirs(confint(lm(X1 ~ ., wide))),
  faster = 2
)
wavy <- data.frame(x = runif(1e5))
wavy$y <- rnorm(1e5, sin(12 * wavy$x))
compare(
  "Curve of 50 terms, n = 1e5",
  ours(fit_regression(y ~ x, wavy, series_prior())),
  "`mgcv::bam()`",
  theirs(mgcv::bam(y ~ s(x, k = 50, bs = "cr"), data = wavy)),
  faster = 2
)
x <- runif(1e6)
compare(
  "Boundary of known width, n = 1e6",
  ours(fit_boundary(x, width = 1)),
  "`range()`",
  theirs(range(x)),
  within = 3
)
