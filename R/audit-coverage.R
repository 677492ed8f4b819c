#' See how often a set covers
#'
#' Simulates data from a known truth, fits them, and counts how often the
#' credible and the confidence sets hold that truth. It works for every kind of
#' fit.
#'
#' The replicates run on your `future::plan()`, if you have set one and have the
#' future.apply package. They report to the progressr package if it is loaded.
#' [set.seed()] fixes the result, whatever the plan.
#'
#' A replicate that fails counts as a miss. Its message is kept in the attribute
#' `failures`, and printed. Failing means raising an error: a worker whose R
#' process dies stops the audit.
#'
#' @param truth One truth, as `simulate` and [covers()] take it. Or a grid of
#'   truths: a list of them, or a data frame with a row for each.
#' @param simulate A function of a truth that gives data.
#' @param fit A function of the data that gives a fit.
#' @param n_replicates A whole number of at most 1e7, for each truth.
#' @param ... Arguments of [confint()][confint.credconf_fit], such as `level`
#'   and `method`; or, with `joint`, of [confidence_set()].
#' @param joint `TRUE` or `FALSE`: should sets be audited, in place of
#'   intervals? The default is `TRUE` only if the truth is a distribution
#'   function.
#' @param target A function of a truth that gives the values which the intervals
#'   should hold, or `NULL` if it is those values. With a function `of`, `NULL`
#'   applies that.
#' @return A data frame of class `credconf_audit`, which has a `plot()` method.
#'   It has a row for each truth, parameter and set, and the columns
#'   * `truth`, for a grid: its name, its value if it is one number, or its
#'     position;
#'   * `parameter`, which is `"(all)"` for sets and for simultaneous intervals
#'     together;
#'   * `set`: `"credible"` or `"confidence"`;
#'   * `coverage`, and its binomial standard error `se`;
#'   * `size`: the mean width of an interval or band, or radius of a ball;
#'   * `n_failed`.
#' @examples
#' set.seed(1)
#' audit <- audit_coverage(
#'   truth = lapply(c(0.02, 0.2, 0.5, 0.8), function(p) c(yes = p, no = 1 - p)),
#'   simulate = function(p) rmultinom(1, 30, p),
#'   fit = function(counts) fit_multinomial(counts, prior = c(8, 2)),
#'   n_replicates = 100, parm = "yes"
#' )
#' audit
#' plot(audit)
#' @export
audit_coverage <- function(
  truth,
  simulate,
  fit,
  n_replicates = 1000,
  ...,
  joint = NULL,
  target = NULL
) {
  truths <- as_truths(truth)
  n_replicates <- check_number(
    n_replicates,
    "n_replicates",
    1,
    1e7,
    whole = TRUE
  )
  settings <- list(...)
  level <- check_level(
    if (is.null(settings[["level"]])) 0.95 else settings[["level"]]
  )
  study <- list(
    simulate = check_function(simulate, "simulate"),
    fit = check_function(fit, "fit"),
    settings = settings,
    joint = check_flag(
      if (is.null(joint)) is.function(truths[[1]]) else joint,
      "joint"
    ),
    target = if (!is.null(target)) {
      check_function(target, "target")
    } else if (is.function(settings[["of"]])) {
      settings[["of"]]
    }
  )
  which_truth <- function(i) (i - 1) %/% n_replicates + 1
  tallies <- run_replicates(
    length(truths) * n_replicates,
    "Auditing",
    function(i, study, truths) {
      index <- which_truth(i)
      list(truth = index, sums = audit_once(study, truths[[index]]))
    },
    study = study,
    truths = truths,
    gather = add_tallies
  )
  failed <- failure_table(tallies)
  tallies <- Filter(Negate(is_failure), add_tallies(tallies))
  n_failed <- tabulate(which_truth(failed$replicate), length(truths))
  tables <- lapply(seq_along(truths), function(index) {
    own <- Find(function(tally) tally$truth == index, tallies)
    audit_table(
      if (is.null(own)) 0 * tallies[[1]]$sums else own$sums,
      n_replicates,
      n_failed[index]
    )
  })
  table <- do.call(rbind, tables)
  if (is.list(truth)) {
    table <- cbind(
      truth = rep(truth_labels(truths), vapply(tables, nrow, 0)),
      table
    )
  }
  structure(
    table,
    class = c("credconf_audit", "credconf_table", "data.frame"),
    format = storage_format,
    level = level,
    n_replicates = n_replicates,
    failures = failed
  )
}

as_truths <- function(truth) {
  if (is.data.frame(truth)) {
    truth <- lapply(seq_len(nrow(truth)), function(i) {
      unlist(truth[i, , drop = FALSE])
    })
  }
  if (length(truth) == 0) {
    abort_argument(truth, "truth", "one truth, or a list of them")
  }
  if (is.list(truth)) truth else list(truth)
}

truth_labels <- function(truths) {
  if (!is.null(names(truths))) {
    fill_names(names(truths), length(truths))
  } else if (all(vapply(truths, is_number, NA))) {
    unlist(truths, use.names = FALSE)
  } else {
    seq_along(truths)
  }
}

#' @return Numeric matrix with a named row for each parameter: whether the
#'   credible and the confidence set covered, then their sizes.
#' @noRd
audit_once <- function(study, truth) {
  fit <- study$fit(study$simulate(truth))
  check_fit(fit, "fit(data)")
  settings <- study$settings
  if (study$joint) {
    sets <- list(
      do.call(
        credible_set,
        c(list(fit), settings[intersect(names(settings), c("level", "metric"))])
      ),
      do.call(confidence_set, c(list(fit), settings))
    )
    return(rbind(
      `(all)` = c(vapply(sets, covers, NA, truth), vapply(sets, set_size, 0))
    ))
  }
  intervals <- do.call(confint, c(list(fit), settings))
  value <- if (is.null(study$target)) truth else unname(study$target(truth))
  shape <- attributes(intervals)
  labels <- shape$dimnames[[1]]
  if (!is.null(settings[["parm"]])) {
    all_labels <- parameter_names(select_quantity(
      fit,
      settings[["of"]],
      settings[["at"]]
    ))
    value <- as_point(value, all_labels, "truth")[select_rows(
      settings[["parm"]],
      all_labels
    )]
  } else if (
    !is.double(value) ||
      !is.null(attributes(value)) ||
      length(value) != length(labels) ||
      anyNA(value)
  ) {
    value <- as_point(value, labels, "truth")
  }
  limits <- c(shape$credible, intervals)
  dim(limits) <- c(length(labels), 4L)
  lower <- limits[, c(1L, 3L)]
  upper <- limits[, c(2L, 4L)]
  sums <- c(lower <= value & value <= upper, upper - lower)
  attributes(sums) <- list(dim = dim(limits), dimnames = list(labels, NULL))
  if (isTRUE(settings[["simultaneous"]])) {
    rbind(
      sums,
      `(all)` = c(colSums(sums[, 1:2, drop = FALSE] == 0, TRUE) == 0, NA, NA)
    )
  } else {
    sums
  }
}

set_size <- function(set) {
  if (!is.null(set$radius)) {
    set$radius
  } else if (!is.null(set$knots)) {
    mean(set$upper - set$lower)
  } else {
    NA_real_
  }
}

#' Add up neighbouring results for the same truth; failures stay apart
#' @noRd
add_tallies <- function(results) {
  totals <- list()
  failed <- vapply(results, is_failure, NA)
  for (result in results[!failed]) {
    last <- length(totals)
    if (last == 0 || totals[[last]]$truth != result$truth) {
      totals[[last + 1]] <- result
    } else if (
      identical(dimnames(totals[[last]]$sums), dimnames(result$sums))
    ) {
      totals[[last]]$sums <- totals[[last]]$sums + result$sums
    } else {
      abort(
        "input",
        "The fits of one truth have different parameters.",
        hint = "Declare the categories or states in `fit`."
      )
    }
  }
  c(totals, results[failed])
}

audit_table <- function(sums, n_replicates, n_failed) {
  coverage <- c(t(sums[, 1:2, drop = FALSE])) / n_replicates
  list2DF(list(
    parameter = rep(rownames(sums), each = 2),
    set = rep(c("credible", "confidence"), nrow(sums)),
    coverage = coverage,
    se = sqrt(coverage * (1 - coverage) / n_replicates),
    size = c(t(sums[, 3:4, drop = FALSE])) / (n_replicates - n_failed),
    n_failed = rep(n_failed, length(coverage))
  ))
}
