# Categories, and counts of them, as users hold them.

#' Text in the order that users expect, whatever the locale
#' @noRd
sort_labels <- function(labels) {
  numbers <- suppressWarnings(as.numeric(labels))
  labels[
    if (anyNA(numbers)) order(labels, method = "radix") else order(numbers)
  ]
}

#' What the user declared as `categories` or `states`
#' @return Character vector.
#' @noRd
as_labels <- function(labels, arg) {
  labels <- as_vector(labels, arg)
  if (!is.atomic(labels) || length(labels) == 0) {
    abort_argument(labels, arg, "a vector of names")
  }
  labels <- label_text(labels)
  check_elements(
    labels,
    is.na(labels) | !nzchar(labels) | duplicated(labels),
    arg,
    "distinct names"
  )
  labels
}

#' Values as text, with a whole number spelt the same as integer and as double
#' @noRd
label_text <- function(x) {
  text <- as.character(x)
  if (is.double(x) && !is.object(x)) {
    whole <- which(x == round(x) & abs(x) < 1e15)
    text[whole] <- sprintf("%.0f", x[whole] + 0)
    text[is.na(x)] <- NA
  }
  enc2utf8(text)
}

#' The position of each value among the declared `labels`
#' @param values Character vector, in which `NA` and "" are missing.
#' @param arg String: the argument that declared the labels.
#' @noRd
match_labels <- function(values, labels, arg) {
  position <- match(values, labels)
  unknown <- values[is.na(position) & !is.na(values) & nzchar(values)]
  if (length(unknown) > 0) {
    abort(
      "input",
      "The data hold ",
      quoted(unknown[1]),
      ", which is not among `",
      arg,
      "`."
    )
  }
  position
}

#' Warn of names that are probably one name, typed in two ways
#' @noRd
check_lookalikes <- function(labels) {
  folded <- tolower(gsub(
    "[\\h\\v]+",
    "",
    labels[validUTF8(labels)],
    perl = TRUE
  ))
  second <- anyDuplicated(folded)
  if (second > 0) {
    twins <- labels[validUTF8(labels)][folded == folded[second]]
    warn(
      "names",
      listed(quoted(twins)),
      " differ only by case or spaces. They are kept apart."
    )
  }
}

#' @return List of `counts`, their `labels` (or `NULL`), `n_missing`, and whether
#'   the categories were `declared`, as far as that can be told.
#' @noRd
as_counts <- function(x, categories) {
  x <- if (is.array(x) && sum(dim(x) > 1) > 1 && is.numeric(x)) {
    table_cells(x)
  } else {
    as_vector(x, "x")
  }
  if (!is.null(categories)) {
    categories <- as_labels(categories, "categories")
  }
  data <- if (is.numeric(x)) {
    given_counts(x, categories)
  } else {
    count_observations(x, categories)
  }
  if (length(data$counts) == 0) {
    abort("input", "`x` must have at least one category.")
  }
  data$declared <- !is.null(categories) ||
    (data$declared && !looks_read_off(data$counts))
  data
}

#' The cells of a table, named by all its margins
#' @noRd
table_cells <- function(x) {
  margins <- lapply(seq_along(dim(x)), function(i) {
    fill_names(dimnames(x)[[i]], dim(x)[i])
  })
  cells <- expand.grid(margins, stringsAsFactors = FALSE)
  stats::setNames(c(x), do.call(paste, c(unname(cells), sep = ":")))
}

given_counts <- function(x, categories) {
  x <- as_numbers(x, "x")
  check_elements(x, !is.finite(x) | x < 0, "x", "non-negative, finite counts")
  if (sum(x) > 1e12) {
    abort(
      "limit",
      "The counts may sum to at most 1e12, not ",
      format_count(sum(x)),
      "."
    )
  }
  labels <- if (!is.null(names(x))) {
    fill_names(ifelse(is.na(names(x)), "<NA>", names(x)), length(x))
  }
  check_elements(
    labels,
    duplicated(labels),
    "names(x)",
    "distinct",
    hint = "Add up the repeats with `tapply()`."
  )
  # Shares times a total miss whole numbers by rounding error alone.
  counts <- unname(ifelse(
    abs(x - round(x)) <= 4 * .Machine$double.eps * x,
    round(x),
    x
  ))
  if (!is.null(categories) && !is.null(labels)) {
    counts <- replace(
      numeric(length(categories)),
      match_labels(labels, categories, "categories"),
      counts
    )
  } else if (!is.null(categories) && length(categories) != length(x)) {
    abort(
      "input",
      "`x` holds ",
      count_of(length(x), "count"),
      ", but there are ",
      format_count(length(categories)),
      " `categories`.",
      hint = "Numbers are counts. If they are observations, pass `factor(x)`."
    )
  }
  list(
    counts = counts,
    labels = if (is.null(categories)) labels else categories,
    n_missing = 0,
    declared = TRUE
  )
}

count_observations <- function(x, categories) {
  if (!is.character(x) && !is.factor(x) && !is.logical(x)) {
    abort_argument(x, "x", "counts, or observations as a factor or text")
  }
  coded <- encode_values(x)
  values <- label_text(coded$values)
  tally <- tabulate(coded$codes, length(values))
  known <- values[!is.na(values) & nzchar(values)]
  labels <- if (!is.null(categories)) {
    categories
  } else if (is.factor(x)) {
    known
  } else if (is.logical(x)) {
    c("FALSE", "TRUE")
  } else {
    sort_labels(unique(known))
  }
  position <- match_labels(values[tally > 0], labels, "categories")
  counts <- numeric(length(labels))
  counts[position[!is.na(position)]] <- tally[tally > 0][!is.na(position)]
  if (is.null(categories)) {
    check_lookalikes(labels)
  }
  list(
    counts = counts,
    labels = labels,
    n_missing = length(x) - sum(counts),
    declared = !is.character(x)
  )
}

#' @return List of the distinct `values`, and each element's position in them.
#' @noRd
encode_values <- function(x) {
  if (is.factor(x)) {
    return(list(values = levels(x), codes = unclass(x)))
  }
  values <- unique(x)
  list(values = values, codes = match(x, values))
}

#' `table()` and `factor()` list only what was seen. Many categories seen once,
#' and none empty, suggest that more would come.
#' @noRd
looks_read_off <- function(counts) {
  singles <- sum(counts == 1)
  all(counts > 0) && singles >= 5 && singles > 0.05 * sum(counts)
}
