# How soon each kind of long call stops after an interrupt, and what it leaves
# behind. Not for Windows.

source("bench/harness.R")
set.seed(1)

x <- rnorm(2e7)
sparse <- fit_sparse_means(x[1:2e6], slab = slab_cauchy())
sample <- fit_distribution(x[1:1e6])
counts <- fit_multinomial(rpois(1e6, 1e5))
chain <- fit_markov(sample(200, 1e5, TRUE), 1:200)
twelve <- fit_markov(sample(12, 1e4, TRUE), 1:12)
laws <- prop.table(matrix(rexp(5e6), 5000), 1)
wide <- as.data.frame(matrix(x[1:2e7], 2e4))
slow <- bayes_model(
  function(theta, data) sum(dnorm(data, theta, log = TRUE)),
  function(theta) dnorm(theta, log = TRUE),
  rnorm
)

calls <- alist(
  fit_sparse_means(x, size = size_custom(0 * 0:2e7)),
  marginal_cdf(sparse, 1:20),
  sample_posterior(sparse, 400),
  confint(counts, simultaneous = TRUE),
  sample_posterior(counts, 400),
  sample_posterior(sample, 1e4, of = "mean"),
  bayes_test(sample, x[1:1e6], n_permutations = 1e5),
  fit_mixture(x[1:1e6]),
  fit_boundary(x, bound = 5),
  fit_markov(counts = matrix(1e4, 20, 20), prior = choquet_prior(50)),
  confint(chain, of = "stationary"),
  predict(chain, 1000),
  bayes_test(twelve, matrix(1 / 12, 12, 12), 0.001),
  fit_regression(V1 ~ ., wide),
  fit_model(slow, x[1:1e5]),
  audit_coverage(
    c(0.5, 0.5),
    function(p) rmultinom(1, 9, p),
    fit_multinomial,
    1e5
  ),
  divergence(laws, type = "matusita", order = 3),
  prior_mass(laws[1, ], 1, 1e-3),
  best_test(laws[1:500, ], 1, n = 1:20)
)

parent <- Sys.getpid()
heap <- function() sum(gc()[, 2])

table_head("Call", "Longest wait, ms (target: 1,000)", "MB left")
for (call in calls) {
  before <- heap()
  waits <- vapply(
    c(0.2, 0.7, 1.5),
    function(delay) {
      signaller <- parallel::mcparallel({
        Sys.sleep(delay)
        tools::pskill(parent, tools::SIGINT)
        Sys.time()
      })
      stopped <- tryCatch(
        {
          suppressWarnings(eval(call))
          Sys.sleep(5)
        },
        interrupt = function(condition) Sys.time()
      )
      as.double(stopped - parallel::mccollect(signaller)[[1]], units = "secs")
    },
    0
  )
  table_row(
    paste0("`", deparse1(call), "`"),
    milliseconds(max(waits, 0)),
    round(heap() - before)
  )
}
