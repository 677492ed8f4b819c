# Turns data as users hold it into plain vectors.

#' A vector from a vector, or from a table with one column or one row
#' @return A vector, named by the table's rows or columns.
#' @noRd
as_vector <- function(x, arg) {
  if (is.data.frame(x) && ncol(x) == 1) {
    column <- as_vector(x[[1]], arg)
    labelled <- .row_names_info(x) > 0
    return(if (labelled) stats::setNames(column, row.names(x)) else column)
  }
  if (is.data.frame(x) && nrow(x) == 1) {
    x <- as.matrix(x)
  }
  if (sum(dim(x) > 1) > 1) {
    abort(
      "input",
      "`",
      arg,
      "` must be a vector or have one column, but it is ",
      paste(dim(x), collapse = " by "),
      ".",
      hint = "Choose the column that you mean."
    )
  }
  if (is.array(x)) {
    x <- stats::setNames(c(x), dimnames(x)[[which.max(dim(x))]])
  }
  x
}

#' @return A double vector with no attribute but its names.
#' @noRd
as_numbers <- function(x, arg) {
  x <- as_vector(x, arg)
  if (is.character(x) || is.factor(x)) {
    abort_text(x, arg)
  }
  if (!is.numeric(x) && !(is.logical(x) && all(is.na(x)))) {
    hint <- if (is.null(x) && arg %in% c("x", "se")) {
      "Is the name of the column right?"
    }
    abort_argument(x, arg, "numeric", hint)
  }
  if (is.double(x) && all(names(attributes(x)) == "names")) {
    return(x)
  }
  stats::setNames(as.double(x), names(x))
}

#' Refuse numbers that were read as text, pointing at the likely culprit
#' @param remedy,fault Strings, for an argument that may also be text.
#' @noRd
abort_text <- function(x, arg, remedy = NULL, fault = NULL) {
  text <- as.character(x)
  unreadable <- is.na(suppressWarnings(as.numeric(text))) & !is.na(text)
  position <- which.max(unreadable + (unreadable & nzchar(text)))
  abort(
    "input",
    "`",
    arg,
    "` ",
    c(
      fault,
      paste("must be numeric, not", if (is.factor(x)) "a factor" else "text")
    )[1],
    if (length(x) > 0) {
      paste0(
        "; ",
        if (is.null(fault)) paste("element", position) else "one",
        " is ",
        quoted(text[position])
      )
    },
    ".",
    hint = c(
      if (!any(unreadable)) {
        paste0("Convert it with `as.numeric(as.character(", arg, "))`.")
      } else if (grepl("[;\t]", text[position], useBytes = TRUE)) {
        "If the file's columns are parted by semicolons or tabs, read it with that `sep`."
      } else if (
        grepl("^[-+ ]*[0-9]*,[0-9]", text[position], useBytes = TRUE)
      ) {
        "If the comma is a decimal mark, read the file with `dec = \",\"`. If not, remove it."
      } else {
        "If that marks a missing value, list it in `na.strings` as you read the file."
      },
      remedy
    )
  )
}

#' Put `x` in the order of `labels`, if it is named by them
#'
#' @param x Vector as long as `labels`.
#' @param strict Flag. If `FALSE`, names that have nothing in common with the
#'   labels are taken to be incidental.
#' @param labels Character vector or `NULL`.
#' @return `x` without names.
#' @noRd
align_names <- function(x, labels, arg, strict = FALSE) {
  given <- names(x)
  if (
    is.null(given) ||
      identical(given, labels) ||
      !(strict || any(given %in% labels))
  ) {
    return(unname(x))
  }
  given <- fill_names(given, length(x))
  if (identical(given, labels)) {
    return(unname(x))
  }
  check_elements(
    given,
    !given %in% labels | duplicated(given),
    paste0("names(", arg, ")"),
    paste0("names such as ", quoted(labels[1]), ", each once"),
    hint = paste0("To match by position, use `unname(", arg, ")`.")
  )
  unname(x[match(labels, given)])
}

#' Positions stand in for absent names. R builds their strings only on demand.
#' @param labels Character vector or `NULL`.
#' @noRd
fill_names <- function(labels, n) {
  if (is.null(labels)) {
    return(as.character(seq_len(n)))
  }
  blank <- which(is.na(labels) | !nzchar(labels))
  if (length(blank) > 0) {
    labels[blank] <- blank
  }
  labels
}

#' The positions that `parm` selects
#' @param parm Names, positions, negative positions, flags, or `NULL` for all.
#' @param labels Character vector: the names of all parameters.
#' @noRd
select_rows <- function(parm, labels, arg = "parm") {
  n <- length(labels)
  if (is.null(parm)) {
    return(seq_len(n))
  }
  if (is.character(parm) || is.factor(parm)) {
    return(select_by_name(as.character(parm), labels, arg))
  }
  if (is.logical(parm) && length(parm) == n) {
    return(unname(which(parm)))
  }
  if (!is.numeric(parm)) {
    abort_argument(
      parm,
      arg,
      paste("names, positions or", count_of(n, "logical value"))
    )
  }
  position <- if (isTRUE(all(parm < 0))) -parm else parm
  check_elements(
    parm,
    is.na(position) | position < 1 | position > n | position != round(position),
    arg,
    paste("positions from 1 to", n)
  )
  seq_len(n)[parm]
}

select_by_name <- function(parm, labels, arg = "parm") {
  check_elements(
    parm,
    !parm %in% labels,
    arg,
    paste0("among the names, such as ", quoted(labels[1]))
  )
  chosen <- labels[labels %in% parm]
  check_elements(
    parm,
    parm %in% chosen[duplicated(chosen)],
    arg,
    "names that occur once",
    hint = "Select it by position."
  )
  match(parm, labels)
}

#' `x[rows]`, without a copy when that is all of `x`
#' @noRd
take <- function(x, rows) if (is_all(rows, length(x))) x else x[rows]

is_all <- function(rows, n) {
  length(rows) == n && !is.unsorted(rows, strictly = TRUE)
}
