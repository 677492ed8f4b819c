# The table that audits and the functions of the theory return.

#' Print, plot and read a table of the theory
#'
#' [testing_power()], [minimax_test()], [best_test()], [posterior_bounds()],
#' [prior_mass()], [covering_number()], [remote_contiguity()] and
#' [contraction()] each give a data frame of class `credconf_table`. It prints
#' what its columns mean and whether they were simulated, and plots them against
#' the first. A part of it is a plain data frame.
#'
#' @param x,object Such a table.
#' @param n A whole number, or `Inf`: the most rows to print.
#' @param ... For `plot()`, arguments of [plot.default()]. Otherwise ignored.
#' @return `coef()` gives a named numeric vector, which each function's help
#'   describes, or `NULL`. The others give `x`, invisibly.
#' @examples
#' power <- testing_power(c(0.5, 0.5), c(0.9, 0.1), order = 0:20 / 20)
#' print(power, n = 3)
#' plot(power)
#' @export
print.credconf_table <- function(x, n = 20, ...) {
  writeLines(format_fields(attr(x, "title"), attr(x, "fields")))
  print_rows(x, n)
  invisible(x)
}

#' @param table Data frame.
#' @param title String.
#' @param fields Named character vector, for `format_fields()`.
#' @param lines Character vector: the columns to plot, named for the legend.
#' @param axes List of `xlab`, `ylab` and `log`, as for `plot.default()`.
#' @noRd
new_table <- function(table, title, fields, lines, axes, coef = NULL) {
  structure(
    unrowname(table),
    class = c("credconf_table", "data.frame"),
    format = storage_format,
    title = title,
    fields = fields,
    lines = lines,
    axes = axes,
    coef = coef
  )
}

#' The first `n` rows of a data frame, and how many are left
#' @noRd
print_rows <- function(x, n) {
  shown <- x[
    seq_len(min(nrow(x), check_number(n, "n", 1, Inf, whole = TRUE))),
    ,
    drop = FALSE
  ]
  print(shown, digits = 3, row.names = FALSE)
  if (nrow(shown) < nrow(x)) {
    writeLines(paste("... and", count_of(nrow(x) - nrow(shown), "more row")))
  }
}

#' @export
`[.credconf_table` <- function(x, ...) {
  part <- NextMethod()
  if (is.data.frame(part)) {
    attributes(part) <- c(
      attributes(part)[c("names", "row.names")],
      class = "data.frame"
    )
  }
  part
}

#' @rdname print.credconf_table
#' @export
coef.credconf_table <- function(object, ...) attr(object, "coef")

#' @rdname print.credconf_table
#' @export
plot.credconf_table <- function(x, ...) {
  lines <- attr(x, "lines")
  axes <- attr(x, "axes")
  rows <- x[order(x[[1]]), , drop = FALSE]
  drawable <- function(values, axis) {
    replace(
      values,
      !is.finite(values) | grepl(axis, axes$log) & values <= 0,
      NA
    )
  }
  across <- drawable(rows[[1]], "x")
  values <- drawable(as.matrix(rows[lines]), "y")
  if (all(is.na(values + across))) {
    abort("input", "No value can be drawn: all are 0 or infinite.")
  }
  title <- sub("^(.)", "\\U\\1", attr(x, "title"), perl = TRUE)
  new_canvas(
    c(
      axes,
      list(
        xlim = range(across, na.rm = TRUE),
        ylim = range(values, na.rm = TRUE),
        main = title
      )
    ),
    ...
  )
  colours <- line_colours[seq_along(lines)]
  shapes <- c(16, 17, 15, 18, 1)[seq_along(lines)]
  graphics::matlines(
    across,
    values,
    type = if (nrow(x) > 40) "l" else "o",
    lty = 1,
    lwd = 2,
    pch = shapes,
    col = colours
  )
  if (length(lines) > 1) {
    draw_legend(NULL, names(lines), shapes, colours)
  }
  invisible(x)
}

#' @return Numeric vector of sample sizes, or of other numbers from `least` on.
#' @noRd
as_grid <- function(x, arg, least, most, whole = FALSE) {
  x <- unname(as_numbers(x, arg))
  check_number(length(x), paste0("length(", arg, ")"), 1, 1e4)
  check_elements(
    x,
    is.na(x) | x < least | x > most | whole & x != round(x),
    arg,
    paste(if (whole) "whole numbers" else "numbers", format_bounds(least, most))
  )
  x
}

as_sizes <- function(n) as_grid(n, "n", 1, 1e9, whole = TRUE)

simulated_note <- "a diagnostic at these sample sizes, which verifies no limit"
