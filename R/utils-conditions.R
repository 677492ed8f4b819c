# Messages are pasted, never interpolated, so users' text in them stays text.

#' Raise a classed error
#' @param kind String: one of the kinds listed in `?credconf`.
#' @param ... Strings, pasted into the message.
#' @param hint Character vector or `NULL`: a remedy, a line for each string.
#' @noRd
abort <- function(kind, ..., hint = NULL) {
  stop(new_condition("error", kind, c(paste0(...), hint)))
}

#' @inheritParams abort
#' @noRd
warn <- function(kind, ..., hint = NULL) {
  warning(new_condition("warning", kind, c(paste0(...), hint)))
}

new_condition <- function(type, kind, lines) {
  family <- paste0("credconf_", type)
  structure(
    list(message = paste(lines, collapse = "\n"), call = user_call()),
    class = c(paste0(family, "_", kind), family, type, "condition")
  )
}

#' The outermost call into the package that led here, as the user wrote it
#' @noRd
user_call <- function() {
  parents <- sys.parents()
  frame <- outermost <- sys.nframe()
  while (frame > 0) {
    if (identical(environment(sys.function(frame)), topenv())) {
      outermost <- frame
    }
    frame <- if (parents[frame] < frame) parents[frame] else 0
  }
  call <- sys.call(outermost)
  generic <- get0(".Generic", sys.frame(outermost), inherits = FALSE)
  if (is.character(generic)) {
    call[[1]] <- as.name(generic)
  }
  call
}

#' Name any value in a few words
#' @noRd
describe <- function(x) {
  if (is.null(x)) {
    "NULL"
  } else if (is.function(x)) {
    "a function"
  } else if (inherits(x, "formula")) {
    paste0("`", deparse1(x), "`")
  } else if (!is.atomic(x) || is.object(x)) {
    paste("an object of class", class(x)[1])
  } else if (length(x) != 1) {
    paste(count_of(length(x), "value"), "of type", mode(x))
  } else if (is.character(x)) {
    quoted(x)
  } else {
    format(x, digits = 15)
  }
}

quoted <- function(x) encodeString(x, quote = "\"")
