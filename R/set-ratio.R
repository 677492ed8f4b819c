# The ratio set: the probabilities under which the data are at least 1 - level
# times as likely as under the prior.

#' @param counts Named numeric vector.
#' @param log_predictive Number: the prior predictive log probability.
#' @param group Number: each run of this many probabilities sums to 1.
#' @noRd
new_ratio_set <- function(
  counts,
  log_predictive,
  claim,
  group = length(counts)
) {
  rounding <- 1e-13 * abs(log_predictive)
  totals <- rep(.colSums(counts, group, length(counts) / group), each = group)
  threshold <- log1p(-claim$level) + log_predictive - rounding
  structure(
    list(
      counts = counts,
      log_threshold = threshold,
      depth = log_likelihood(counts, counts / totals) - threshold,
      group = group,
      claim = claim
    ),
    class = c("credconf_ratio_set", "credconf_set")
  )
}

#' @export
covers.credconf_ratio_set <- function(set, theta, ...) {
  check_dots_empty(...)
  theta <- as_point(theta, names(set$counts), "theta")
  check_probabilities(theta, "theta", set$group)
  log_likelihood(set$counts, theta) >= set$log_threshold
}

#' @export
enlarge.credconf_ratio_set <- function(set, radius) {
  abort(
    "unsupported",
    "A ratio set has no radius to add to.",
    hint = "Enlarge a ball or intervals."
  )
}

#' @export
format.credconf_ratio_set <- function(x, ...) {
  format_fields(
    "ratio set",
    c(
      Model = x$claim$model,
      Holds = paste(
        "the values whose log likelihood is within",
        format_number(x$depth),
        "of the largest found"
      ),
      claim_fields(x$claim)
    )
  )
}

check_no_metric <- function(metric) {
  if (!is.null(metric)) {
    abort("input", "`metric` has no meaning for a ratio set.")
  }
}
