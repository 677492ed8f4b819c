#' Print or summarise a fit
#'
#' Printing a fit shows its data, its prior and its most prominent parameters.
#' A summary adds their credible and confidence intervals. Neither simulates.
#'
#' @param object,x A fit, as from [fit_sparse_means()].
#' @inheritParams credible_interval
#' @param n A whole number, or `Inf`: the most parameters to show.
#' @return `summary()` gives a list of class `credconf_summary`, whose `table`
#'   is a data frame of those parameters. `print()` gives `x`, invisibly.
#' @seealso [tidy()][tidy.credconf_fit] for a table of all parameters.
#' @examples
#' set.seed(1)
#' fit <- fit_sparse_means(rnorm(1000, rep(c(5, 0), c(10, 990))))
#' fit
#' summary(fit, n = 3)
#' @export
summary.credconf_fit <- function(object, level = 0.95, n = 10, ...) {
  check_dots_empty(...)
  check_fit(object, "object")
  prominent <- prominent_rows(object, n)
  intervals <- strongest_intervals(object, prominent$rows, level)
  table <- cbind(
    parameter_table(default_quantity(object), prominent$rows),
    unrowname(interval_columns(intervals))
  )
  structure(
    list(
      format = storage_format,
      model = object$model,
      fields = c(
        fit_fields(object, detail = TRUE),
        claim_fields(attr(intervals, "claim"))
      ),
      heading = prominent$heading,
      labels = rownames(intervals),
      table = table
    ),
    class = "credconf_summary"
  )
}

unrowname <- function(x) `rownames<-`(x, NULL)

#' @export
format.credconf_summary <- function(x, ...) {
  c(
    format_fields(paste("summary:", x$model), x$fields),
    x$heading,
    format_parameters(x$table[names(x$table) != "std.error"], x$labels),
    if (!is.null(x$heading)) {
      "For parameters picked by their size, use `simultaneous = TRUE`."
    }
  )
}

#' @export
print.credconf_summary <- function(x, ...) print_formatted(x, ...)

#' @export
format.credconf_fit <- function(x, n = 5, ...) {
  target <- select_quantity(x, NULL, NULL, "x")
  prominent <- prominent_rows(x, n)
  c(
    format_fields(paste("fit:", x$model), fit_fields(x, detail = FALSE)),
    prominent$heading,
    format_parameters(
      parameter_table(target, prominent$rows),
      parameter_names(target)[prominent$rows]
    )
  )
}

#' @rdname summary.credconf_fit
#' @export
print.credconf_fit <- function(x, n = 5, ...) print_formatted(x, n = n)

#' All parameters if there are at most `n`, else the `n` of largest score
#' @return List of `rows` and of a `heading` that says which they are.
#' @noRd
prominent_rows <- function(fit, n) {
  n <- check_number(n, "n", 1, Inf, whole = TRUE)
  ranks <- ranking(fit)
  total <- length(ranks$score)
  if (total <= n) {
    return(list(rows = seq_len(total), heading = NULL))
  }
  key <- -abs(ranks$score)
  # The n-th of a subset is a cheap bound on the n-th of all.
  bound <- sort(key[seq(1, total, by = ceiling(sqrt(total / n)))])[n]
  rows <- which(key <= min(bound, 0, na.rm = TRUE))
  rows <- utils::head(rows[order(key[rows])], n)
  list(
    rows = rows,
    heading = paste0(
      "The ",
      format_count(length(rows)),
      " of ",
      format_count(total),
      " with the largest ",
      ranks$size,
      ":"
    )
  )
}

#' @param table Data frame, as from `parameter_table()`, perhaps with limits.
#' @noRd
format_parameters <- function(table, labels) {
  headings <- c(
    observed = "observed",
    estimate = "estimate",
    std.error = "sd",
    lower = "lower",
    upper = "upper",
    credible_lower = "cred. lower",
    credible_upper = "cred. upper"
  )
  values <- as.matrix(table)
  has_units <- colnames(values) %in% names(headings)
  widths <- if (is.null(table$upper)) {
    4 * max(table$std.error, 0, na.rm = TRUE)
  } else {
    table$upper - table$lower
  }
  if (!any(widths > 0, na.rm = TRUE)) {
    widths <- c(diff(sort(table$estimate)), abs(table$estimate))
  }
  cells <- format_resolved(values, 1)
  cells[, has_units] <- format_resolved(values[, has_units], widths)
  colnames(cells)[has_units] <- headings[colnames(values)[has_units]]
  rownames(cells) <- labels
  format_table(cells)
}
