# Markov chains against markovchain, and against reading the data.

source("bench/harness.R")
install_missing("markovchain")
set.seed(1)

random_chain <- function(k) prop.table(matrix(rexp(k^2) + 0.3, k), 1)

random_path <- function(p, n) {
  sure <- fit_markov(
    counts = round(1e8 * p),
    states = paste0("s", seq_len(nrow(p)))
  )
  simulate(sure, n = n, from = "s1")[[1]]
}

comparison_head()

for (k in c(4, 50)) {
  x <- as.character(random_path(random_chain(k), 1e6))
  compare(
    paste("Fit and `confint()`, 1e6 text states, K =", k),
    ours(confint(fit_markov(x))),
    "`markovchainFit()`",
    theirs(markovchain::markovchainFit(x)),
    faster = if (k == 4) 8 else 40
  )
}
path <- random_path(random_chain(4), 1e6)
x <- unname(split(as.character(path[1:1e5]), rep(1:1e4, each = 10)))
compare(
  "The same, a list of 1e4 sequences of 10",
  ours(confint(fit_markov(x))),
  "`markovchainFit()`",
  theirs(markovchain::markovchainFit(x)),
  faster = 300
)

held <- list(
  text = paste0(path),
  `a factor` = path,
  integers = as.integer(path)
)
for (form in names(held)) {
  x <- held[[form]]
  compare(
    paste("Fit, 1e6 states from", form),
    ours(fit_markov(x)),
    "`match(x, unique(x))`",
    theirs(match(x, unique(x))),
    within = 1
  )
}
x <- held$text
smaller <- ours(fit_markov(x))
x <- rep(x, 10)
compare(
  "Fit, 1e7 text states",
  ours(fit_markov(x)),
  "1e6",
  smaller,
  within = 12
)
rm(x, held)

table_head(
  "K, with 1e6 transitions",
  "Peak bytes a cell, for the fit and `confint()`"
)
for (k in c(1000, 2000)) {
  setup <- bquote({
    library(credconf)
    x <- sample(.(k), 1e6, TRUE)
  })
  table_row(
    figure(k),
    figure(peak_bytes(setup, quote(confint(fit_markov(x)))) / k^2)
  )
}

# Plain Monte Carlo needs 100 draws on the rarer side for a standard error of
# 0.1.
table_head(
  "Test with epsilon, K = 5",
  "log Bayes factor",
  "Standard error",
  "ms",
  "Rarest mass",
  "Plain Monte Carlo, seconds (projected)"
)
p <- random_chain(5)
tests <- list(
  `n = 200, true null, 0.05` = list(200, p, 0.05),
  `n = 2,000, true null, 0.02` = list(2000, p, 0.02),
  `n = 2,000, false null, 0.02` = list(2000, random_chain(5), 0.02),
  `n = 1e5, true null, 0.01` = list(1e5, p, 0.01)
)
for (case in names(tests)) {
  fit <- fit_markov(random_path(p, tests[[case]][[1]]))
  null <- tests[[case]][[2]]
  epsilon <- tests[[case]][[3]]
  test <- bayes_test(fit, null, epsilon)
  joint <- credconf:::null_joint(list(values = c(t(null)), joint = FALSE))
  before <- credconf:::within_log_odds(fit$prior, joint, epsilon)$log
  rarest <- plogis(-max(abs(before + c(0, test$log_bayes_factor))))
  per_draw <- theirs(sample_posterior(fit, 1e5, "stationary")) / 1e5
  table_row(
    case,
    figure(c(test$log_bayes_factor, round(test$se, 2))),
    milliseconds(theirs(bayes_test(fit, null, epsilon))),
    sprintf("%.0e", c(rarest, 100 / rarest * per_draw))
  )
}
