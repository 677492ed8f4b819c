# Prints the polynomial in src/core/simd/mills.h, and its largest error.
#
# The Mills ratio is 1 / (t + g1), where gk = k / (t + g(k + 1)). The polynomial
# interpolates g4 * (t + 5) at Chebyshev points of y = (t - 5) / (t + 5).

g4 <- function(t) {
  upwards <- dnorm(t) / pnorm(-t) - t
  for (k in 1:3) {
    upwards <- k / upwards - t
  }
  downwards <- 0
  for (k in 2e5:4) {
    downwards <- k / (t + downwards)
  }
  ifelse(t < 0.05, upwards, downwards)
}

target <- function(y) {
  t <- 5 * (1 + y) / (1 - y)
  g4(t) * (t + 5)
}

n_terms <- 28
y <- cospi((seq_len(n_terms) - 0.5) / n_terms)
powers <- function(y) outer(y, seq_len(n_terms) - 1, `^`)
coefficients <- solve(powers(y), target(y))

check <- seq(-1, 0.999, by = 0.001)
cat(sprintf("%.17g,", coefficients), fill = 76)
cat(
  "Relative error:",
  max(abs(powers(check) %*% coefficients / target(check) - 1)),
  "\n"
)
