# Checks on estimates and their standard errors.

#' @return List of `x` and `se` without names, their `labels` (or `NULL`), and
#'   the positions that are `missing` or, having an infinite `se`, `uninformed`.
#' @noRd
as_estimates <- function(x, se) {
  check_length(x, "x")
  x <- as_numbers(x, "x")
  se <- as_numbers(se, "se")
  n <- length(x)
  if (!length(se) %in% c(1, n)) {
    abort(
      "input",
      "`se` must have 1 value, or ",
      format_count(n),
      " like `x`, not ",
      format_count(length(se)),
      "."
    )
  }
  labels <- if (!is.null(names(x))) fill_names(names(x), n)
  se <- if (length(se) > 1) align_names(se, labels, "se") else unname(se)
  x <- unname(x)
  missing <- if (anyNA(x) || anyNA(se)) {
    which(is.na(x) | is.na(se))
  } else {
    integer()
  }
  check_finite_scores(x, se, missing)
  uninformed <- if (any(se == Inf, na.rm = TRUE)) {
    which(se == Inf & !is.na(x))
  } else {
    integer()
  }
  if (length(missing) + length(uninformed) == n) {
    abort(
      "input",
      "`x` must hold at least one estimate that is not missing and has a finite `se`."
    )
  }
  list(
    x = x,
    se = se,
    labels = labels,
    missing = missing,
    uninformed = uninformed
  )
}

check_finite_scores <- function(x, se, missing) {
  present <- function(bad) {
    if (length(missing) > 0) {
      replace(rep_len(bad, length(x)), missing, FALSE)
    } else {
      bad
    }
  }
  check_elements(
    se,
    present(se <= 0),
    "se",
    "positive",
    hint = "To leave an estimate out, set its standard error to NA."
  )
  largest <- max(-min(x, 0, na.rm = TRUE), x, na.rm = TRUE)
  if (!is.finite(largest / min(abs(se), 1, na.rm = TRUE))) {
    check_elements(
      x,
      present(is.infinite(x)),
      "x",
      "finite",
      hint = c(
        "An infinite z-score usually comes from a p-value of 0 (or 1).",
        "Keep the digits with `qnorm(log_p, log.p = TRUE)`."
      )
    )
    check_elements(
      x,
      is.infinite(x / se) & present(TRUE),
      "x",
      "within 1e308 standard errors of 0",
      kind = "limit"
    )
  }
}

#' The core squares the ratio of a standard error to the slab's width
#' @param used_se Numeric vector: the standard errors of the usable estimates.
#' @noRd
check_slab_width <- function(slab, data, used_se) {
  width <- slab_width(slab)
  is_extreme <- function(se) se < Inf & !(abs(log10(se) - log10(width)) <= 100)
  if (any(is_extreme(c(min(used_se), max(used_se))))) {
    check_elements(
      data$se,
      is_extreme(abs(data$se)) & !is.na(data$x),
      "se",
      paste0(
        "within a factor of 1e100 of the slab's width, ",
        format_number(width)
      ),
      hint = "For an estimate that carries no information, use Inf.",
      kind = "limit"
    )
  }
}

#' The elements of `x`, one for each estimate or one for all, that are usable
#' @noRd
usable <- function(x, data) {
  unused <- c(data$missing, data$uninformed)
  if (length(x) == 1 || length(unused) == 0) x else x[-unused]
}

#' Warn if most of `x` is far smaller or larger than standard normal noise
#' @noRd
check_z_scores <- function(x) {
  n <- min(length(x), 2000)
  size <- abs(x[seq(1, length(x), length.out = n)])
  crowded <- function(limit) {
    inside <- sum(size < limit)
    inside > 0.85 * n && too_many_small(inside, n, limit, 1e-6)
  }
  typical <- stats::median(size)
  if (
    crowded(1) || crowded(0.3) || crowded(0.05) || (n >= 10 && typical > 2.5)
  ) {
    warn(
      "scale",
      "`se` was left at 1, but `x` does not look like z-scores: its median size is ",
      format_number(typical),
      ", and that of noise is 0.674.",
      hint = "Give the standard errors as `se`. If they are 1, say `se = 1`."
    )
  }
}

#' Do more of `n` z-scores lie within `limit` of 0 than pure noise allows?
#'
#' Signals only lower the count, so a false alarm has probability below `rate`.
#' @noRd
too_many_small <- function(count, n, limit, rate) {
  stats::pbinom(count - 1, n, 2 * stats::pnorm(limit) - 1, lower.tail = FALSE) <
    rate
}
