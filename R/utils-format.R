# The pieces that every format() method is built from.

format_count <- function(n) {
  formatC(n, format = "f", digits = 0, big.mark = ",", decimal.mark = ".")
}

format_number <- function(x) {
  vapply(
    x,
    function(value) {
      format(value, digits = 3, scientific = isTRUE(abs(value) >= 1e6) || NA)
    },
    ""
  )
}

format_level <- function(level) paste0(format(100 * level, digits = 15), "%")

count_of <- function(n, noun, plural = paste0(noun, "s")) {
  paste(format_count(n), if (n == 1) noun else plural)
}

#' "a, b and c"
#' @noRd
listed <- function(words, conjunction = "and") {
  n <- length(words)
  if (n < 2) words else paste(toString(words[-n]), conjunction, words[n])
}

#' A title, then aligned and wrapped fields
#' @param fields Named character vector.
#' @noRd
format_fields <- function(title, fields) {
  labels <- format(paste0(names(fields), ": "))
  indent <- strrep(" ", nchar(labels[1]))
  width <- max(30, getOption("width") - nchar(indent))
  lines <- Map(
    function(label, text) {
      wrapped <- strwrap(text, width)
      paste0(c(label, rep(indent, length(wrapped) - 1)), wrapped)
    },
    labels,
    fields
  )
  c(paste0("<credconf ", title, ">"), unlist(lines, use.names = FALSE))
}

#' Numbers with the decimals that show the narrowest of `widths` to four digits
#' @param x Numeric vector or matrix.
#' @noRd
format_resolved <- function(x, widths) {
  widths <- widths[is.finite(widths) & widths > 0]
  decimals <- if (length(widths) > 0) {
    max(0, 3 - floor(log10(min(widths))))
  } else {
    3
  }
  plain <- decimals <= 8 & is.finite(x) & abs(x) < 1e10
  x[] <- ifelse(
    plain,
    sprintf("%.*f", min(decimals, 8), round(x, decimals) + 0),
    sprintf("%.5g", x)
  )
  x
}

#' @param cells Character matrix with row and column names.
#' @param total Number: the rows there are, of which `cells` shows some.
#' @noRd
format_table <- function(cells, total = nrow(cells)) {
  columns <- lapply(seq_len(ncol(cells)), function(j) {
    format(c(colnames(cells)[j], cells[, j]), justify = "right")
  })
  labels <- encodeString(c("", rownames(cells)), width = NA)
  omitted <- total - nrow(cells)
  c(
    do.call(paste, c(list(labels), columns, sep = "  ")),
    if (omitted > 0) paste("... and", count_of(omitted, "more row"))
  )
}

#' The body of every print() method
#' @noRd
print_formatted <- function(x, ...) {
  writeLines(format(x, ...))
  invisible(x)
}

#' A number from its logarithm, even if it would overflow
#' @noRd
format_exp <- function(log_value) {
  if (abs(log_value) < 700) {
    format_number(exp(log_value))
  } else {
    paste0("exp(", format_number(log_value), ")")
  }
}

#' "; besides, 3 missing"
#' @param counts Named numeric vector: how many were left out for each reason.
#' @noRd
format_left_out <- function(counts) {
  counts <- counts[counts > 0]
  if (length(counts) > 0) {
    paste0("; besides, ", listed(paste(format_count(counts), names(counts))))
  }
}

#' "2", or "2 to 5"
#' @noRd
format_range <- function(x) {
  paste(unique(format_number(c(min(x), max(x)))), collapse = " to ")
}

format_bounds <- function(least, most) {
  if (most < Inf) {
    paste("from", least, "to", most)
  } else {
    paste("of at least", least)
  }
}
