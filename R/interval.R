# The interval class: a matrix of limits that carries its claim.

#' @param limits Numeric matrix of lower and upper limits.
#' @param labels Character vector: the rows' names.
#' @param claim From `claim.R`.
#' @param credible Numeric matrix: the limits that were enlarged, if any were.
#' @noRd
new_interval <- function(limits, labels, claim, credible = NULL) {
  attributes(limits) <- list(
    dim = dim(limits),
    dimnames = list(labels, c("lower", "upper")),
    claim = claim,
    credible = credible,
    class = c("credconf_interval", "matrix", "array")
  )
  limits
}

#' A changed interval keeps no claim
#' @noRd
plain <- function(x) {
  if (inherits(x, "credconf_interval")) {
    attributes(x) <- attributes(x)[c("dim", "dimnames")]
  }
  x
}

#' @export
Ops.credconf_interval <- function(e1, e2) plain(NextMethod())

#' @export
Math.credconf_interval <- function(x, ...) plain(NextMethod())

#' @export
t.credconf_interval <- function(x) t(plain(x))

#' @export
as.matrix.credconf_interval <- function(x, ...) plain(x)

#' @export
`[<-.credconf_interval` <- function(x, ..., value) plain(NextMethod())

#' @export
`[[<-.credconf_interval` <- function(x, ..., value) plain(NextMethod())

#' The limits of some rows, beside the credible limits that they enlarge
#' @return Numeric matrix with two or four columns.
#' @noRd
interval_columns <- function(x, rows = seq_len(nrow(x))) {
  credible <- attr(x, "credible")[rows, , drop = FALSE]
  if (!is.null(credible)) {
    colnames(credible) <- c("credible_lower", "credible_upper")
  }
  cbind(x[rows, , drop = FALSE], credible)
}

#' @export
format.credconf_interval <- function(x, n = 10, ...) {
  claim <- attr(x, "claim")
  n <- check_number(n, "n", 0, Inf, whole = TRUE)
  shown <- interval_columns(x, seq_len(min(n, nrow(x))))
  c(
    format_fields(
      paste(claim$kind, "intervals"),
      c(Model = claim$model, claim_fields(claim))
    ),
    format_table(format_resolved(shown, shown[, 2] - shown[, 1]), nrow(x))
  )
}

#' @rdname credible_interval
#' @param x Intervals.
#' @param n A whole number, or `Inf`: the most rows to print.
#' @export
print.credconf_interval <- function(x, n = 10, ...) print_formatted(x, n = n)
