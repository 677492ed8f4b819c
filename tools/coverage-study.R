# Audits every construction that claims a proof, under hostile truths and priors.
# Writes the table of the guarantees vignette, and fails on any shortfall.

source("tools/setup.R")
install_missing("future.apply")
install_checkout()
library(credconf)
future::plan(future::multisession, workers = 2)
set.seed(1)

rows <- list()

# Audits each of `claims`: lists of further arguments of audit_coverage().
# `runs` is one number, or one for each claim.
study <- function(model, case, truth, simulate, fit, claims, runs = 2000) {
  runs <- setNames(rep_len(runs, length(claims)), names(claims))
  for (claim in names(claims)) {
    audit <- do.call(
      audit_coverage,
      c(list(truth, simulate, fit, runs[[claim]]), claims[[claim]])
    )
    if (isTRUE(claims[[claim]]$simultaneous)) {
      audit <- audit[audit$parameter == "(all)", ]
    }
    worst <- tapply(audit$coverage, audit$set, min)
    row <- data.frame(
      Model = model,
      Case = case,
      Result = claim,
      Runs = runs[[claim]],
      Credible = worst[["credible"]],
      Confidence = worst[["confidence"]]
    )
    writeLines(paste(row, collapse = " | "))
    rows[[length(rows) + 1]] <<- row
  }
}

usual <- list(
  intervals = list(),
  simultaneous = list(simultaneous = TRUE),
  set = list(joint = TRUE)
)
anytime <- list(
  `anytime intervals` = list(method = "anytime"),
  `anytime set` = list(method = "anytime", joint = TRUE)
)
total_variation <- list(
  `total variation ball` = list(joint = TRUE, metric = "total_variation")
)
theorem <- list(`theorem's set` = list(method = "theorem", joint = TRUE))

study(
  "Sparse means",
  "20 weak signals in 200, a slab far too narrow",
  rep(c(2.5, 0), c(20, 180)),
  function(theta) rnorm(200, theta),
  function(x) fit_sparse_means(x, 1, slab = slab_normal(0.3)),
  c(
    list(intervals = list(parm = c(1, 200))),
    usual[-1],
    list(`set, given sparsity` = list(joint = TRUE, max_signals = 20))
  )
)

counts <- function(p) rmultinom(1, 25, p)
study(
  "Multinomial",
  "25 counts near an edge, a prior of 62 elsewhere",
  c(0.02, 0.13, 0.85),
  counts,
  function(x) fit_multinomial(x, c(60, 1, 1)),
  c(
    usual,
    total_variation,
    anytime,
    theorem,
    list(entropy = list(of = "entropy", target = function(p) -sum(p * log(p))))
  )
)

rare <- c(a = 0.6, b = 0.35, c = 0.05)
study(
  "Finite prior",
  "25 counts, Freedman's prior",
  rare,
  counts,
  function(x) {
    fit_finite(x[, 1], freedman_prior(c(a = 0.1, b = 0.1, c = 0.8), rare))
  },
  c(usual, total_variation, anytime, theorem)
)

of_distribution <- function(quantile) {
  list(
    band = list(),
    probability = list(
      joint = FALSE,
      of = "cdf",
      at = 1,
      target = function(cdf) cdf(1)
    ),
    quantile = list(
      joint = FALSE,
      of = "quantile",
      at = 0.9,
      target = function(cdf) quantile(0.9)
    )
  )
}
study(
  "Dirichlet process",
  "30 tied values, a prior of 100 elsewhere",
  function(x) ppois(x, 2),
  function(cdf) rpois(30, 2),
  function(x) fit_distribution(x, dirichlet_process(100, "norm", mean = 8)),
  of_distribution(function(p) qpois(p, 2))
)
study(
  "Dirichlet process",
  "30 values, a rare one at the bound",
  0.03,
  function(mean) rbinom(30, 1, mean),
  function(x) fit_distribution(x, dirichlet_process(1e-3), c(0, 1)),
  list(
    mean = list(of = "mean"),
    `anytime mean` = list(of = "mean", method = "anytime")
  )
)
study(
  "Polya tree",
  "30 Cauchy values, a firm normal base",
  pcauchy,
  function(cdf) rcauchy(30),
  function(x) fit_distribution(x, polya_tree(20, "norm")),
  of_distribution(qcauchy),
  1000
)
study(
  "Mixture",
  "60 tied values, which no normal mixture gives",
  function(x) pgeom(x, 0.3),
  function(cdf) rgeom(60, 0.3),
  function(x) {
    suppressWarnings(fit_mixture(x, "shared", n_draws = 400, thin = 1))
  },
  of_distribution(function(p) qgeom(p, 0.3)),
  500
)

sticky <- rbind(c(0.9, 0.08, 0.02), c(0.3, 0.6, 0.1), c(0.05, 0.05, 0.9))
walk <- function(p) {
  Reduce(
    function(i, step) sample(3, 1, prob = p[i, ]),
    1:49,
    1,
    accumulate = TRUE
  )
}
stationary <- function(p) solve(rbind(t(p - diag(3))[-1, ], 1), c(0, 0, 1))
study(
  "Markov chain",
  "50 steps of a sticky chain, a prior of 5 a move",
  sticky,
  walk,
  function(x) fit_markov(x, 1:3, prior = 5),
  c(
    usual,
    anytime[1],
    list(`stationary law` = list(of = "stationary", target = stationary))
  )
)
study(
  "Markov chain",
  "The same, with every fourth state missing",
  sticky,
  function(p) replace(walk(p), 1:12 * 4, NA),
  function(x) fit_markov(x, 1:3, prior = 5),
  usual[1]
)
study(
  "Markov chain",
  "The same without gaps, a firm Choquet prior",
  sticky,
  walk,
  function(x) suppressWarnings(fit_markov(x, 1:3, choquet_prior(15))),
  usual[c(1, 3)],
  300
)

# The density is exp(2) times as low in the outer tenths as between them.
thin_ends <- function(ends) {
  (sample(10, 80, TRUE, exp(2 * (1:10 %in% 2:9))) - runif(80)) / 10
}
study(
  "Boundary",
  "80 values, ends as thin as allowed",
  0:1,
  thin_ends,
  fit_boundary,
  usual,
  500
)
study(
  "Boundary",
  "A steep density, taken to be uniform of known width",
  0:1,
  function(ends) rbeta(20, 8, 1),
  function(x) fit_boundary(x, 1),
  usual[-2]
)

x <- seq(0, 1, length.out = 100)
study(
  "Linear model",
  "A steep slope, a prior that halves it",
  c(1, 2),
  function(beta) data.frame(x, y = rnorm(100, beta[1] + beta[2] * x)),
  function(data) fit_regression(y ~ x, data, g_prior(1)),
  usual
)
study(
  "Curve",
  "A square wave, a very smooth prior",
  sign(sinpi(30 * x + 0.1)),
  function(curve) data.frame(x, y = rnorm(100, curve)),
  function(data) fit_regression(y ~ x, data, series_prior(3, 10), sigma = 1),
  usual[3],
  1000
)

normal <- bayes_model(
  function(theta, data) -length(data) * (theta - mean(data))^2 / 2,
  function(theta) dnorm(theta, 0, 0.3, log = TRUE),
  function(n) rnorm(n, 0, 0.3),
  simulate = function(theta, data) rnorm(length(data), theta),
  vectorised = TRUE
)
rough <- function(x) {
  fit_model(normal, x, rnorm(200, sum(x) / (10 + 1 / 0.09), 0.02))
}
study(
  "Your own",
  "A mean 2 prior sd out, draws 10 times too narrow",
  0.6,
  function(mean) rnorm(10, mean),
  rough,
  c(usual[-2], list(minimal = list(method = "minimal"))),
  c(1000, 1000, 100)
)

table <- do.call(rbind, rows)
write.csv(table, "vignettes/coverage-study.csv", row.names = FALSE)
stopifnot(table$Confidence >= 0.95 - 3.5 * sqrt(0.95 * 0.05 / table$Runs))
