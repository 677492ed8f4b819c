# Small numerical tools.

log_sum_exp <- function(x) {
  largest <- max(x)
  if (is.finite(largest)) largest + log(sum(exp(x - largest))) else largest
}

#' The sum of `count * log(p)`, where a count of 0 adds 0
#' @noRd
log_likelihood <- function(count, p) column_sums(count * log(p), count)

#' The log of the multivariate Beta function of the positive shapes, summed over
#' each run of `group`
#' @noRd
log_beta <- function(shape, group = length(shape)) {
  sum(lgamma(shape[shape > 0])) -
    sum(lgamma(.colSums(shape, group, length(shape) / group)))
}

#' Many bisections at once
#' @param is_past Function from a numeric vector to a logical one, which is
#'   `FALSE` up to each element's answer and `TRUE` from it on.
#' @param lower,upper Numeric vectors that bracket the answers.
#' @param middle Function that gives a point between two others.
#' @return Numeric vector: the least points found to be past.
#' @noRd
bisect <- function(
  is_past,
  lower,
  upper,
  steps = 55,
  middle = function(a, b) a / 2 + b / 2
) {
  for (step in seq_len(steps)) {
    point <- middle(lower, upper)
    past <- is_past(point)
    upper[past] <- point[past]
    lower[!past] <- point[!past]
  }
  upper
}

#' Apply `compute` to the distinct pairs of `a` and `b` only
#' @param compute Function from positions to a matrix with a row for each.
#' @noRd
by_distinct_pairs <- function(a, b, compute) {
  key <- if (all(b == b[1])) a else complex(real = a, imaginary = b)
  distinct <- which(!duplicated(key))
  compute(distinct)[match(key, key[distinct]), , drop = FALSE]
}

#' `sort()` for a double vector, on threads
#' @noRd
sort_numbers <- function(x) .Call(C_sort, x, core_context("Sorting"))

row_max <- function(x) x[cbind(seq_len(nrow(x)), max.col(x, "first"))]

#' `log_sum_exp()` of each row of a numeric matrix
#' @noRd
row_log_sums <- function(x) {
  largest <- pmax(row_max(x), -1e300)
  largest + log(.rowSums(exp(x - largest), nrow(x), ncol(x)))
}

#' The sums of src/core/pairs.h
#' @param terms List of its `weight`, `a`, `b` and `power`.
#' @param kind String.
#' @noRd
pair_sums <- function(terms, kind) {
  .Call(
    C_pair_sums,
    terms,
    match(kind, c("difference", "power", "log_sum")) - 1,
    core_context("Summing")
  )
}
