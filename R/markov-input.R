# Sequences of states, as users hold them.

max_states <- 3000

#' @return List of the `states`, the `counts` by row, whether the states were
#'   `declared`, `n_sequences`, and the facts of src/core/markov/paths.h.
#' @noRd
as_transitions <- function(x, states, id, breaks) {
  data <- as_sequences(x, id)
  coded <- if (is.null(breaks)) {
    encode_states(data$values, states)
  } else {
    bin_states(data$values, breaks, states)
  }
  check_state_count(length(coded$states))
  tally <- .Call(
    C_count_transitions,
    coded$codes,
    coded$state_of,
    as.double(length(coded$states)),
    data$sequence
  )
  tally$states <- coded$states
  tally$n_sequences <- max(1, data$sequence)
  tally$declared <- !is.null(states) ||
    !is.null(breaks) ||
    (coded$declared && !looks_read_off(state_visits(tally$counts)))
  tally
}

#' How often each state was seen, give or take the ends of sequences
#' @noRd
state_visits <- function(counts) {
  k <- sqrt(length(counts))
  pmax(.colSums(counts, k, k), .rowSums(counts, k, k))
}

check_state_count <- function(k) {
  if (k == 0) {
    abort("input", "`x` must hold at least one state that is not missing.")
  }
  if (k > max_states) {
    abort(
      "limit",
      "A chain may have at most ",
      format_count(max_states),
      " states, not ",
      format_count(k),
      ".",
      hint = "Give `breaks` for a numeric series, and `id` for a column of identifiers."
    )
  }
}

#' @return List of the `values`, in time order, and the number of each one's
#'   `sequence`, which is `NULL` if there is only one.
#' @noRd
as_sequences <- function(x, id) {
  if (is.data.frame(x) && is.character(id) && length(id) == 1) {
    return(identified_sequences(x, id))
  }
  if (is.matrix(x) && ncol(x) > 1 || is.data.frame(x) && ncol(x) > 1) {
    check_no_id(id)
    return(wide_sequences(x))
  }
  if (is.list(x) && !is.data.frame(x)) {
    check_no_id(id)
    return(list(
      values = bind_values(x),
      sequence = rep.int(seq_along(x), lengths(x))
    ))
  }
  values <- bind_values(list(as_vector(x, "x")))
  list(
    values = values,
    sequence = if (!is.null(id)) number_sequences(id, length(values))
  )
}

check_no_id <- function(id) {
  if (!is.null(id)) {
    abort(
      "input",
      "`id` must be the name of a column of `x`, or as long as `x` if that is a vector."
    )
  }
}

number_sequences <- function(id, n) {
  id <- as_vector(id, "id")
  if (!is.atomic(id) || length(id) != n) {
    abort_argument(
      id,
      "id",
      paste("a vector of", count_of(n, "value"), "like `x`")
    )
  }
  check_elements(id, is.na(id), "id", "known")
  coded <- encode_values(id)
  match(coded$values, coded$values)[coded$codes]
}

#' A data frame is long if its identifiers repeat, and otherwise wide
#' @noRd
identified_sequences <- function(x, id) {
  check_choice(id, "id", names(x))
  others <- x[names(x) != id]
  if (ncol(others) == 1) {
    return(as_sequences(others[[1]], x[[id]]))
  }
  if (ncol(others) == 0 || anyDuplicated(x[[id]])) {
    abort(
      "input",
      "Long data need one column besides `id`, for the state, not ",
      ncol(others),
      ".",
      hint = paste0(
        "Sort the rows by time, then call `fit_markov(x$state, id = x$",
        id,
        ")`."
      )
    )
  }
  wide_sequences(others)
}

wide_sequences <- function(x) {
  if (
    is.matrix(x) &&
      is.numeric(x) &&
      !is.null(rownames(x)) &&
      identical(rownames(x), colnames(x))
  ) {
    abort(
      "input",
      "`x` has the same names on its rows and columns.",
      hint = "Pass a matrix of counts as `counts`."
    )
  }
  column <- function(j) if (is.matrix(x)) x[, j] else x[[j]]
  for (j in seq_len(ncol(x))) {
    if (is_identifier(column(j), colnames(x)[j], column(j %% ncol(x) + 1))) {
      abort(
        "input",
        "Column ",
        if (is.null(colnames(x))) j else quoted(colnames(x)[j]),
        " of `x` looks like identifiers or times, not states.",
        hint = "Name a column of identifiers as `id`, or pass the states alone."
      )
    }
  }
  list(
    values = if (is.matrix(x)) bind_values(list(c(x))) else bind_values(x),
    sequence = rep.int(seq_len(nrow(x)), ncol(x))
  )
}

#' Identifiers say so, or never repeat and are mostly unlike the next column
#' @noRd
is_identifier <- function(column, name, neighbour) {
  is_continuous <- function() {
    is.double(column) && any(column != round(column), na.rm = TRUE)
  }
  isTRUE(grepl("^(.*[._ ])?id$", name, ignore.case = TRUE)) ||
    (length(column) >= 8 &&
      !anyDuplicated(column) &&
      !is_continuous() &&
      mean(column %in% neighbour) < 0.5 &&
      anyDuplicated(neighbour) > 0)
}

#' Join vectors, never by a factor's codes
#' @param parts List of vectors.
#' @noRd
bind_values <- function(parts) {
  if (any(vapply(parts, is.object, NA))) {
    parts <- bind_classed(parts)
  }
  values <- if (length(parts) == 1) {
    parts[[1]]
  } else {
    unlist(parts, recursive = FALSE, use.names = FALSE)
  }
  if (
    !is.null(values) &&
      !typeof(values) %in% c("character", "integer", "double", "logical")
  ) {
    abort_argument(
      values,
      "x",
      "states: text, factors, numbers or logical values"
    )
  }
  check_length(values, "x")
  if (is.null(values)) character() else values
}

bind_classed <- function(parts) {
  factors <- vapply(parts, is.factor, NA)
  levels <- unique(lapply(parts[factors], levels))
  if (length(levels) == 1 && all(is.na(unlist(parts[!factors])))) {
    codes <- as.integer(unlist(lapply(parts, unclass), use.names = FALSE))
    return(list(structure(codes, levels = levels[[1]], class = "factor")))
  }
  lapply(parts, function(part) {
    if (is.list(part) || (!any(factors) && is.numeric(part))) {
      c(unclass(part))
    } else {
      label_text(part)
    }
  })
}

#' @return List of the `codes`, the `states`, the `state_of` each code, and
#'   whether the data themselves `declared` the states.
#' @noRd
encode_states <- function(values, states) {
  is_fraction <- function(x) {
    is.double(x) && any(!is.na(x) & (x != round(x) | is.infinite(x)))
  }
  # The start of a continuous series already shows what it is.
  coded <- if (is.null(states) && is_fraction(utils::head(values, 100))) {
    list(values = utils::head(values, 100))
  } else {
    encode_values(values)
  }
  if (is.null(states) && is_fraction(coded$values)) {
    abort(
      "input",
      "`x` looks like a continuous series, so it needs `breaks`: ",
      "the cut points between its states.",
      hint = "If its values are the states, list them in `states`."
    )
  }
  if (is.null(states) && length(coded$values) > 2 * max_states) {
    check_state_count(length(coded$values)) # before the work of naming them
  }
  text <- label_text(coded$values)
  labels <- if (is.null(states)) {
    found_labels(values, text)
  } else {
    as_labels(states, "states")
  }
  seen <- if (is.factor(values) && !is.null(states)) {
    tabulate(values, length(text)) > 0
  } else {
    TRUE
  }
  match_labels(text[seen], labels, "states")
  list(
    codes = coded$codes,
    states = labels,
    state_of = match(text, labels),
    declared = is.factor(values) || is.logical(values)
  )
}

bin_states <- function(values, breaks, states) {
  values <- as_numbers(values, "x")
  breaks <- unname(as_numbers(breaks, "breaks"))
  check_elements(
    breaks,
    is.na(breaks) | c(FALSE, diff(breaks) <= 0),
    "breaks",
    "increasing"
  )
  if (length(breaks) == 1 && breaks >= 2 && breaks == round(breaks)) {
    abort(
      "input",
      "`breaks` are cut points, never a number of bins.",
      hint = paste0(
        "For one cut at ",
        describe(breaks),
        ", write `c(-Inf, ",
        describe(breaks),
        ", Inf)`."
      )
    )
  }
  cuts <- breaks[is.finite(breaks)]
  labels <- if (is.null(states)) {
    cell_labels(cuts)
  } else {
    as_labels(states, "states")
  }
  if (length(labels) != length(cuts) + 1) {
    abort(
      "input",
      "`breaks` make ",
      length(cuts) + 1,
      " states, but `states` names ",
      length(labels),
      "."
    )
  }
  list(
    codes = findInterval(values, cuts, left.open = TRUE) + 1L,
    states = labels,
    state_of = seq_along(labels)
  )
}

#' A matrix of counts, in the form of `as_transitions()`
#' @noRd
given_transitions <- function(counts, states) {
  counts <- as_square(counts, "counts")
  check_no_total(counts, "counts")
  named <- unique(c(rownames(counts), colnames(counts)))
  labels <- as_labels(
    if (!is.null(states)) {
      states
    } else if (length(named) > 0) {
      named
    } else {
      seq_len(nrow(counts))
    },
    "states"
  )
  check_state_count(length(labels))
  counts <- check_counts(
    by_row(counts, labels, "counts", complete = FALSE),
    "counts"
  )
  list(
    counts = counts,
    n_missing = 0,
    n_gaps = 0,
    first = 0,
    last = 0,
    states = labels,
    n_sequences = NA_real_,
    declared = !is.null(states) || !looks_read_off(state_visits(counts))
  )
}

#' @return A numeric matrix that is square, or has names on both sides.
#' @noRd
as_square <- function(x, arg) {
  if (is.data.frame(x)) {
    x <- as.matrix(x)
  }
  if (
    !is.matrix(x) ||
      !is.numeric(x) ||
      (nrow(x) != ncol(x) && (is.null(rownames(x)) || is.null(colnames(x))))
  ) {
    abort_argument(
      x,
      arg,
      "a square numeric matrix, with a row for each state left"
    )
  }
  x
}

#' A matrix as a vector by row, in the order of `states`
#' @param complete Flag. If `FALSE`, states that the matrix lacks get zeros.
#' @noRd
by_row <- function(x, states, arg, complete = TRUE) {
  x <- as_square(x, arg)
  k <- length(states)
  position <- function(labels, other, n) {
    labels <- if (is.null(labels)) other else labels
    found <- if (is.null(labels)) seq_len(n) else match(labels, states)
    if (
      anyNA(found) ||
        anyDuplicated(found) ||
        (n != k && (complete || is.null(labels)))
    ) {
      abort(
        "input",
        "The rows and columns of `",
        arg,
        "` must be the ",
        count_of(k, "state"),
        ": ",
        toString(quoted(utils::head(states, 20)), width = 60),
        "."
      )
    }
    found
  }
  result <- matrix(0, k, k)
  result[
    position(colnames(x), rownames(x), ncol(x)),
    position(rownames(x), colnames(x), nrow(x))
  ] <- t(x)
  c(result)
}
