# Categories, and counts of them, as users hold them.

#' Text in the order that users expect, whatever the locale: "s2" before "s10"
#' @noRd
sort_labels <- function(labels) {
  numbers <- suppressWarnings(as.numeric(labels))
  padded <- gsub(
    "0*([0-9]{12})",
    "\\1",
    gsub("([0-9]+)", "000000000000\\1", labels, useBytes = TRUE),
    useBytes = TRUE
  )
  Encoding(padded) <- "bytes"
  labels[
    if (anyNA(numbers)) order(padded, method = "radix") else order(numbers)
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

#' The categories that observations show
#' @param text Character vector: their distinct values.
#' @noRd
found_labels <- function(x, text) {
  if (is.logical(x)) {
    return(c("FALSE", "TRUE"))
  }
  known <- unique(text[!is.na(text) & nzchar(text)])
  if (is.character(x)) {
    check_read_as_text(known, "x", length(known) > length(x) / 2)
  }
  labels <- if (is.factor(x)) known else sort_labels(known)
  check_lookalikes(labels)
  labels
}

#' Refuse text that a file most likely meant as numbers, or as missing
#' @param values Character vector: the distinct values that are not missing.
#' @param whole Flag: whether whole numbers among other text are suspect,
#'   as fractions always are.
#' @noRd
check_read_as_text <- function(values, arg, whole) {
  matches <- function(pattern) {
    grepl(paste0("^ *(", pattern, ") *$"), values, perl = TRUE, useBytes = TRUE)
  }
  remedy <- "If these are the categories, make a `factor()` of them."
  marker <- values[matches("#?[Nn]/[Aa]|NA|NULL|#[A-Z/0]+!")]
  if (length(marker) > 0) {
    abort(
      "input",
      "`",
      arg,
      "` holds ",
      quoted(marker[1]),
      ", which looks like a missing value.",
      hint = c("List it in `na.strings` as you read the file.", remedy)
    )
  }
  digits <- if (whole) {
    "[0-9][0-9., ]*"
  } else {
    "[0-9][0-9., ]*[.,][0-9]+|[0-9][.,][0-9]+"
  }
  if (
    length(values) > 1 &&
      mean(matches(paste0("[-+$]*(", digits, ")%?"))) > 0.5 &&
      anyNA(suppressWarnings(as.numeric(values)))
  ) {
    abort_text(values, arg, remedy, "looks like numbers that were read as text")
  }
}

#' Refuse counts that include their own total
#' @param x Numeric vector or array.
#' @noRd
check_no_total <- function(x, arg) {
  margins <- if (is.array(x)) dimnames(x) else list(names(x))
  for (i in seq_along(margins)) {
    total <- utils::tail(
      grep(
        "^ *(grand )?(totals?|sum|all) *$",
        margins[[i]],
        TRUE,
        useBytes = TRUE
      ),
      1
    )
    sums <- if (length(total) > 0) (if (is.array(x)) marginSums(x, i) else x)
    if (length(sums) > 1 && isTRUE(all.equal(2 * sums[[total]], sum(sums)))) {
      abort(
        "input",
        "`",
        arg,
        "` holds its own total, as ",
        quoted(margins[[i]][total]),
        ".",
        hint = "Leave it out."
      )
    }
  }
}

#' Warn of names that are probably one name, typed in two ways
#' @noRd
check_lookalikes <- function(labels) {
  labels <- labels[validUTF8(labels)]
  warn_twins <- function(twins, how) {
    warn("names", listed(quoted(twins)), how, ". They are kept apart.")
  }
  folded <- tolower(gsub("[\\h\\v]+", "", labels, perl = TRUE))
  second <- anyDuplicated(folded)
  if (second > 0) {
    warn_twins(
      labels[folded == folded[second]],
      " differ only by case or spaces"
    )
  }
  # Unicode writes an accented letter as one character, or as a letter and a mark.
  with_mark <- "[a-z]\\p{M}+"
  marked <- grepl(with_mark, folded, perl = TRUE)
  if (any(marked)) {
    accented <- paste0(with_mark, "|(?![a-z])\\p{Latin}")
    outline <- gsub(accented, " ", folded, perl = TRUE)
    shared <- intersect(outline[marked], outline[!marked])
    if (length(shared) > 0) {
      warn_twins(
        labels[outline == shared[1]],
        " write their accents in two Unicode forms"
      )
    }
  }
}

#' @param arg String: the argument that gave the `categories`.
#' @return List of `counts`, their `labels` (or `NULL`), `n_missing`, and
#'   whether the categories were `declared`, as far as that can be told.
#' @noRd
as_counts <- function(x, categories, arg = "categories") {
  x <- if (is.array(x) && sum(dim(x) > 1) > 1 && is.numeric(x)) {
    check_no_total(x, "x")
    table_cells(x)
  } else {
    as_vector(x, "x")
  }
  if (!is.null(categories)) {
    categories <- as_labels(categories, "categories")
  }
  data <- if (is.numeric(x)) {
    given_counts(x, categories, arg)
  } else {
    count_observations(x, categories, arg)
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

check_counts <- function(x, arg) {
  check_elements(x, !is.finite(x) | x < 0, arg, "non-negative, finite counts")
  if (sum(x) > 1e12) {
    abort(
      "limit",
      "The counts may sum to at most 1e12, not ",
      format_count(sum(x)),
      "."
    )
  }
  # Shares times a total miss whole numbers by rounding error alone.
  ifelse(abs(x - round(x)) <= 4 * .Machine$double.eps * x, round(x), x)
}

given_counts <- function(x, categories, arg) {
  x <- as_numbers(x, "x")
  check_no_total(x, "x")
  counts <- check_counts(unname(x), "x")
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
  if (!is.null(categories) && !is.null(labels)) {
    counts <- replace(
      numeric(length(categories)),
      match_labels(labels, categories, arg),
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

count_observations <- function(x, categories, arg) {
  if (!is.character(x) && !is.factor(x) && !is.logical(x)) {
    abort_argument(x, "x", "counts, or observations as a factor or text")
  }
  coded <- encode_values(x)
  values <- label_text(coded$values)
  tally <- tabulate(coded$codes, length(values))
  labels <- if (is.null(categories)) found_labels(x, values) else categories
  position <- match_labels(values[tally > 0], labels, arg)
  totals <- rowsum(
    tally[tally > 0][!is.na(position)],
    position[!is.na(position)]
  )
  counts <- replace(
    numeric(length(labels)),
    as.integer(rownames(totals)),
    totals
  )
  list(
    counts = counts,
    labels = labels,
    n_missing = length(x) - sum(counts),
    declared = !is.character(x)
  )
}

#' @return List of the `values`, and each element's position in them, as
#'   `codes`. A string may be among the values once for each of its encodings.
#' @noRd
encode_values <- function(x) {
  if (is.factor(x)) {
    return(list(values = levels(x), codes = unclass(x)))
  }
  coded <- .Call(C_encode, x)
  list(values = unname(x[coded$first]), codes = coded$codes)
}

#' `table()` and `factor()` list only what was seen. Many categories seen once,
#' and none empty, suggest that more would come.
#' @noRd
looks_read_off <- function(counts) {
  singles <- sum(counts == 1)
  all(counts > 0) && singles >= 5 && singles > 0.05 * sum(counts)
}

#' @param noun,remedy Strings: what was not declared, and the call that does it.
#' @noRd
abort_undeclared <- function(noun, remedy) {
  abort(
    "unproved",
    "The ",
    noun,
    " seem to have been read off the data, so some may be missing, and this proof needs them all.",
    hint = paste0("List them in `", remedy, "`, or use single intervals.")
  )
}

#' The names of the cells `(a, b]` that increasing, finite `cuts` make
#' @noRd
cell_labels <- function(cuts) {
  ends <- label_text(c(-Inf, cuts, Inf))
  paste0(
    "(",
    ends[-length(ends)],
    ",",
    ends[-1],
    c(rep("]", length(cuts)), ")")
  )
}
