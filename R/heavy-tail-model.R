#' A family of integers with very heavy tails
#'
#' Examples 1.2 and 7.3 of Kleijn and Zhao (2019), ready for [fit_model()]. The
#' data are whole numbers \eqn{k \ge 2}{k >= 2}, with
#' \deqn{P(X = k) = \frac{1}{Z_a \, k^a (\log k)^3}.}{P(X = k) = 1 / (Z(a) k^a log(k)^3).}
#' At \eqn{a = 1} the log likelihood ratio has no variance, so the usual
#' theorems on rates do not apply. The prior on \eqn{a} is uniform from 1 to
#' `upper`.
#'
#' The series \eqn{Z_a}{Z(a)} is summed to 1e-12, by the Euler--Maclaurin
#' formula.
#'
#' @param upper A number from 1.01 to 50.
#' @return A [bayes_model()] with the parameter `a`, which can also simulate.
#' @inherit fit_finite references
#' @examples
#' # The numbers of great discoveries in a year, shifted to start at 2
#' set.seed(1)
#' fit <- fit_model(heavy_tail_model(), c(discoveries) + 2)
#' confint(fit)
#' @export
heavy_tail_model <- function(upper = 5) {
  upper <- check_number(upper, "upper", 1.01, 50)
  bayes_model(
    log_likelihood = heavy_tail_likelihood,
    log_prior = function(theta) rep(-log(upper - 1), nrow(theta)),
    sample_prior = function(n) cbind(a = stats::runif(n, 1, upper)),
    simulate = function(theta, data) draw_heavy_tail(NROW(data), theta[[1]]),
    lower = 1,
    upper = upper,
    vectorised = TRUE
  )
}

heavy_tail_likelihood <- function(theta, data) {
  k <- as_numbers(data, "data")
  check_elements(
    k,
    !is.finite(k) | k < 2 | k != round(k),
    "data",
    "whole numbers of at least 2"
  )
  a <- theta[, 1]
  -a * sum(log(k)) - 3 * sum(log(log(k))) - length(k) * log(heavy_tail_total(a))
}

#' The integral of x^-a / log(x)^3 from exp(`t`) on, by the exponential integral
#' @noRd
heavy_tail_integral <- function(t, a) {
  x <- (a - 1) * t
  first_order <- stats::pgamma(pmax(x, 1e-100), 1e-20, lower.tail = FALSE) /
    1e-20
  pmax(0, exp(-x) * (1 - x) + x^2 * first_order) / (2 * t^2)
}

heavy_tail_total <- function(a) {
  log_k <- log(2:62)
  term <- function(k) k^-a / log(k)^3
  # The tail's sum, from its integral and differences that stand for
  # derivatives.
  correction <- (term(63) - term(62)) /
    24 -
    17 / 5760 * (term(64) - 3 * term(63) + 3 * term(62) - term(61))
  drop(exp(-outer(a, log_k)) %*% log_k^-3) +
    heavy_tail_integral(log(62.5), a) +
    correction
}

#' By inversion; beyond 10,000 the integral stands for the sum, to 1e-9
#' @noRd
draw_heavy_tail <- function(n, a) {
  k <- 2:1e4
  total <- heavy_tail_total(a)
  above <- total * stats::runif(n)
  draws <- 2 + findInterval(total - above, cumsum(k^-a / log(k)^3))
  far <- which(draws > 1e4)
  log_far <- bisect(
    function(t) heavy_tail_integral(t, a) <= above[far],
    log(1e4 + 0.5) + 0 * far,
    709 + 0 * far
  )
  replace(draws, far, round(exp(log_far)))
}
