# Checks of single arguments. `arg` is always the argument's name, a string.

is_number <- function(x) is.numeric(x) && length(x) == 1 && !is.na(x)

#' Refuse an argument
#' @param requirement String that follows "must be".
#' @noRd
abort_argument <- function(x, arg, requirement, hint = NULL) {
  abort(
    "input",
    "`",
    arg,
    "` must be ",
    requirement,
    ", not ",
    describe(x),
    ".",
    hint = hint
  )
}

#' @param min,max Numbers: the allowed ends.
#' @param whole Flag.
#' @return `x` as a bare double.
#' @noRd
check_number <- function(x, arg, min, max, whole = FALSE) {
  if (!is_number(x) || x < min || x > max || (whole && x != round(x))) {
    abort_argument(
      x,
      arg,
      paste(
        if (whole) "one whole number" else "one number",
        format_bounds(min, max)
      )
    )
  }
  as.double(x)
}

check_positive <- function(x, arg) {
  if (!is_number(x) || x <= 0 || x == Inf) {
    abort_argument(x, arg, "one positive, finite number")
  }
  as.double(x)
}

check_level <- function(level) {
  if (!is_number(level) || level <= 0 || level >= 1) {
    percent <- is_number(level) && level > 1 && level < 100
    abort_argument(
      level,
      "level",
      "one number strictly between 0 and 1",
      hint = if (percent) paste0("Did you mean ", describe(level / 100), "?")
    )
  }
  as.double(level)
}

check_flag <- function(x, arg) {
  if (!isTRUE(x) && !isFALSE(x)) {
    abort_argument(x, arg, "TRUE or FALSE")
  }
  isTRUE(x)
}

#' @param choices Character vector.
#' @noRd
check_choice <- function(x, arg, choices) {
  if (!is.character(x) || length(x) != 1 || !x %in% choices) {
    abort_argument(x, arg, listed(quoted(choices), "or"))
  }
  unname(x)
}

#' @param class String.
#' @param requirement String that tells the user where such objects come from.
#' @noRd
check_class <- function(x, arg, class, requirement) {
  if (!inherits(x, class)) {
    abort_argument(x, arg, requirement)
  }
}

#' Refuse the first element for which `bad`, a logical vector, is `TRUE`
#' @param kind String, as for `abort()`.
#' @noRd
check_elements <- function(
  x,
  bad,
  arg,
  requirement,
  hint = NULL,
  kind = "input"
) {
  if (!any(bad, na.rm = TRUE)) {
    return(invisible())
  }
  where <- which(bad)
  others <- length(where) - 1
  position <- if (length(x) == 1) 1L else where[1]
  abort(
    kind,
    "`",
    arg,
    "` must be ",
    requirement,
    "; element ",
    position,
    " is ",
    describe(x[[position]]),
    if (others > 0 && length(x) > 1) {
      paste0(" (and ", format_count(others), " more)")
    },
    ".",
    hint = hint
  )
}

#' A misspelt argument must not vanish into the dots
#' @noRd
check_dots_empty <- function(...) {
  if (...length() > 0) {
    name <- setdiff(names(substitute(list(...))), "")
    abort(
      "input",
      if (length(name) > 0) {
        paste0("There is no argument `", name[1], "` here.")
      } else {
        "There are too many unnamed arguments."
      }
    )
  }
}

#' Refuse a result of `count` values for each of `n_parameters`, if it is huge
#' @param noun String: what is counted, in the plural.
#' @noRd
check_cells <- function(count, n_parameters, noun) {
  limit <- 1e9
  request <- function() {
    paste(format_count(count), noun, "for", count_of(n_parameters, "parameter"))
  }
  if (as.double(count) * n_parameters > limit) {
    abort(
      "limit",
      request(),
      " would pass the limit of 1e9 values in one result.",
      hint = paste(
        "Ask for at most",
        format_count(limit %/% n_parameters),
        "at a time."
      )
    )
  }
  bytes <- 8 * as.double(count) * n_parameters
  if (
    bytes > 1e7 &&
      (bytes > mem.maxVSize() * 2^20 || !.Call(C_can_allocate, bytes))
  ) {
    abort(
      "limit",
      request(),
      " would take ",
      format_number(bytes / 1e9),
      " GB, which is more memory than R can get."
    )
  }
}

#' @param p Numeric vector, with no `NA`.
#' @param group Number: each run of this many must sum to 1.
#' @noRd
check_probabilities <- function(p, arg, group = length(p)) {
  check_elements(p, p < 0, arg, "probabilities")
  total <- .colSums(p, group, length(p) / group)
  wrong <- which(!(abs(total - 1) <= 1e-6))
  if (length(wrong) > 0) {
    abort(
      "input",
      "`",
      arg,
      "` must sum to 1",
      if (length(total) > 1) paste(" in row", wrong[1]),
      ", not to ",
      describe(total[wrong[1]]),
      ".",
      hint = "Divide by the sum."
    )
  }
}

#' @param most String: the limit, as the help writes it.
#' @noRd
check_length <- function(x, arg, most = "1e8") {
  n <- NROW(x)
  if (n > as.double(most)) {
    abort(
      "limit",
      "`",
      arg,
      "` may hold at most ",
      most,
      " values, not ",
      format_count(n),
      "."
    )
  }
}

check_function <- function(x, arg) {
  if (!is.function(x)) {
    abort_argument(x, arg, "a function")
  }
  x
}
