# Exact answers for counts and samples, in plain R.

# Every way to put n observations in three categories, a row each.
all_outcomes <- function(n) {
  two <- expand.grid(first = 0:n, second = 0:n)
  two <- as.matrix(two[rowSums(two) <= n, ])
  unname(cbind(two, n - rowSums(two)))
}

# The least coverage over `truths`, summed exactly. `covered(x, truths)` says
# which of them the set from the counts x holds.
worst_coverage <- function(n, truths, covered) {
  outcomes <- all_outcomes(n)
  by_outcome <- apply(outcomes, 1, function(x) {
    covered(x, truths) * apply(truths, 1, function(p) dmultinom(x, prob = p))
  })
  min(rowSums(by_outcome))
}

# A grid on the simplex that includes its edges, corners and points near them.
simplex_truths <- rbind(
  all_outcomes(7) / 7,
  c(0.001, 0.001, 0.998),
  c(0.02, 0.49, 0.49),
  c(0.93, 0.07, 0)
)

# The intervals for a probability at 0 to n successes.
binomial_table <- function(n, prior, verb = confint, ...) {
  t(vapply(
    0:n,
    function(x) verb(fit_multinomial(c(x, n - x), prior), 1, ...)[1, ],
    c(0, 0)
  ))
}

# Coverage only drops just outside a limit, so those points find its minimum.
least_binomial_coverage <- function(limits) {
  n <- nrow(limits) - 1
  p <- c(0, 1, limits[, 1] * (1 - 1e-12), limits[, 2] * (1 + 1e-12) + 1e-300)
  min(vapply(
    p[p <= 1],
    function(p) sum(dbinom(0:n, n, p)[limits[, 1] <= p & p <= limits[, 2]]),
    0
  ))
}

# The largest p that the minimal enlargement keeps, by trying a fine grid.
searched_upper_limit <- function(x, n, prior, alpha) {
  angle <- function(tail) {
    asin(sqrt(qbeta(tail, prior[1] + 0:n, prior[2] + n:0)))
  }
  grid <- seq(0, pi / 2, length.out = 20001)
  distance <- pmax(
    outer(angle(alpha / 2), grid, `-`),
    -outer(angle(1 - alpha / 2), grid, `-`),
    0
  )
  as_far <- distance >= rep(distance[x + 1, ], each = n + 1)
  p_value <- colSums(as_far * outer(0:n, sin(grid)^2, dbinom, size = n))
  sin(max(grid[p_value > alpha]))^2
}

# P(lower_i <= U_(i) <= upper_i for all i), by binomial steps between the
# bounds.
uniform_band_coverage <- function(lower, upper) {
  n <- length(lower)
  times <- sort(unique(c(0, lower, upper, 1)))
  state <- c(1, numeric(n))
  for (k in seq_along(times)[-1]) {
    share <- (times[k] - times[k - 1]) / (1 - times[k - 1])
    state <- drop(
      state %*%
        outer(0:n, 0:n, function(from, to) dbinom(to - from, n - from, share))
    )
    state[0:n > sum(lower < times[k]) | 0:n < sum(upper <= times[k])] <- 0
  }
  sum(state)
}

expect_covers_often <- function(covered, level) {
  expect_gte(
    mean(covered),
    level - 3.5 * sqrt(level * (1 - level) / length(covered))
  )
}
