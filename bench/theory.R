# All pairwise divergences, beside philentropy.

source("bench/harness.R")
install_missing("philentropy")
set.seed(1)

laws <- prop.table(matrix(rexp(1e6), 1000), 1)

# Each of our divergences, and the peer's method that it is a function of.
pairs <- list(
  list("hellinger", NULL, "squared_chord", function(x) sqrt(x / 2)),
  list("total_variation", NULL, "manhattan", function(x) x / 2),
  list("matusita", 2, "matusita", identity),
  list("renyi", 0.5, "bhattacharyya", function(x) 2 * x),
  list("kl", NULL, "kullback-leibler", identity)
)

peer <- function(method, threads) {
  suppressMessages(philentropy::distance(
    laws,
    method,
    test.na = FALSE,
    num.threads = threads
  ))
}

comparison_head()
for (pair in pairs) {
  difference <- divergence(laws, laws, pair[[1]], pair[[2]]) -
    pair[[4]](peer(pair[[3]], 2))
  # The peer mirrors one triangle, even of a divergence that is not symmetric.
  stopifnot(
    min(
      max(abs(difference[upper.tri(difference)])),
      max(abs(difference[lower.tri(difference)]))
    ) <
      1e-8
  )
  compare(
    paste0("1,000 by 1,000 on 1,000 cells, `\"", pair[[1]], "\"`"),
    ours(divergence(laws, laws, pair[[1]], pair[[2]])),
    "philentropy",
    vapply(
      1:2,
      function(threads) seconds(bquote(peer(.(pair[[3]]), .(threads)))),
      0
    ),
    faster = 2
  )
}
