# Distributions as the theory takes them: a matrix with a row for each, or a list
# of densities.

# The log of a probability so small that a 0 beside it is likely an underflow,
# and a log that stands for such a 0.
log_underflow <- -600
log_least <- -746

#' @param logs Numeric vector: log probabilities or densities, in order.
#' @return Logical vector: the runs of zeros beside a value that is about to
#'   underflow.
#' @noRd
faded_zeros <- function(logs) {
  zero <- logs == -Inf
  tiny <- !zero & logs < log_underflow
  run <- cumsum(c(TRUE, diff(zero) != 0))
  zero & run %in% run[c(tiny[-1], FALSE) | c(FALSE, tiny[-length(tiny)])]
}

#' Log probabilities, with the least double where they have `faded` to 0
#' @param doubt Number: see `despite_underflow()`.
#' @noRd
unfaded <- function(logs, faded, doubt) {
  logs[faded & logs == -Inf] <- log_least
  logs - doubt * (logs < -700)
}

as_laws <- function(x, arg) {
  if (inherits(x, "credconf_candidates")) {
    return(x$candidates)
  }
  if (is.function(x)) {
    x <- list(x)
  }
  if (!is.list(x) || is.data.frame(x) || length(x) == 0) {
    return(as_candidates(x, arg))
  }
  if (all(vapply(x, is.function, NA))) {
    return(stats::setNames(x, fill_names(names(x), length(x))))
  }
  outcomes <- fill_names(names(x[[1]]), length(x[[1]]))
  rows <- do.call(rbind, lapply(x, as_point, outcomes, arg, noun = "outcome"))
  as_candidates(`colnames<-`(rows, outcomes), arg)
}

law_names <- function(laws) if (is.matrix(laws)) rownames(laws) else names(laws)

#' @return Numeric matrix with a named row for each distribution, and a named
#'   column for each outcome.
#' @noRd
as_candidates <- function(candidates, arg) {
  candidates <- if (is.data.frame(candidates) && ncol(candidates) > 1) {
    as.matrix(candidates)
  } else if (is.matrix(candidates)) {
    candidates
  } else {
    rbind(as_vector(candidates, arg))
  }
  if (is.character(candidates)) {
    abort_text(candidates, arg)
  }
  if (!is.numeric(candidates) || length(candidates) == 0) {
    abort_argument(
      candidates,
      arg,
      "a numeric matrix with a row for each distribution"
    )
  }
  totals <- rowSums(candidates)
  if (!isTRUE(min(candidates) >= 0 && all(abs(totals - 1) < 1e-7))) {
    check_elements(candidates, is.na(candidates), arg, "known")
    check_probabilities(t(candidates), arg, ncol(candidates))
  }
  outcomes <- as_labels(
    fill_names(colnames(candidates), ncol(candidates)),
    paste0("colnames(", arg, ")")
  )
  labels <- fill_names(rownames(candidates), nrow(candidates))
  `dimnames<-`(
    unclass(candidates) / totals,
    list(labels, outcomes)
  )
}

#' Put several sets of distributions on one sample space
#' @param sets List of results of `as_laws()`, named by argument.
#' @return The same list, with each density as from `as_density()`, or with the
#'   matrices' columns in one order.
#' @noRd
align_laws <- function(sets) {
  discrete <- vapply(sets, is.matrix, NA)
  if (!any(discrete)) {
    return(Map(
      function(laws, arg) lapply(laws, as_density, arg),
      sets,
      names(sets)
    ))
  }
  if (!all(discrete)) {
    abort(
      "input",
      listed(paste0("`", names(sets), "`")),
      " must all be probabilities, or all densities."
    )
  }
  is_named <- function(laws) {
    !identical(colnames(laws), fill_names(NULL, ncol(laws)))
  }
  outcomes <- colnames(sets[[which.max(vapply(sets, is_named, NA))]])
  Map(
    function(laws, arg) {
      columns <- stats::setNames(
        seq_len(ncol(laws)),
        if (is_named(laws)) colnames(laws)
      )
      columns <- as_point(
        columns,
        outcomes,
        arg,
        strict = TRUE,
        noun = "outcome"
      )
      `colnames<-`(
        if (is.unsorted(columns)) laws[, columns, drop = FALSE] else laws,
        outcomes
      )
    },
    sets,
    names(sets)
  )
}

#' @param laws Numeric matrix with a row for each distribution.
#' @inheritParams unfaded
#' @return Numeric matrix of logs with a column for each, whose attribute
#'   `underflow` says whether there was any.
#' @noRd
probability_cells <- function(laws, doubt = 0) {
  cells <- t(log(laws))
  suspects <- if (min(cells) == -Inf) {
    which(colSums(cells > -Inf & cells < log_underflow) > 0)
  }
  for (j in suspects) {
    cells[, j] <- unfaded(cells[, j], faded_zeros(cells[, j]), doubt)
  }
  structure(cells, underflow = length(suspects) > 0)
}

#' The log probabilities that several sets of distributions give the same cells
#' @inheritParams align_laws
#' @return List of numeric matrices, with a named column for each distribution.
#' @noRd
shared_cells <- function(sets) {
  sets <- align_laws(sets)
  if (is.matrix(sets[[1]])) {
    return(lapply(sets, probability_cells))
  }
  densities <- do.call(c, unname(sets))
  # Tests are decided between two densities, where neither may have much mass.
  between <- lapply(densities[-1], function(other) {
    refine_breaks(
      function(x) (densities[[1]]$log_f(x) + other$log_f(x)) / 2,
      other$breaks
    )
  })
  cells <- density_cells(
    function(x) vapply(densities, log_density_at, x, x),
    joint_breaks(c(densities, between))
  )
  cells <- merge_cells(cells[row_max(cells) > log_least + 70, , drop = FALSE])
  owner <- rep(factor(names(sets), names(sets)), lengths(sets))
  lapply(split(seq_along(owner), owner), function(own) {
    cells[, own, drop = FALSE]
  })
}

#' Join the cells in which all likelihood ratios are the same
#' @noRd
merge_cells <- function(cells) {
  largest <- row_max(cells)
  pattern <- do.call(paste, as.data.frame(round(cells - largest, 10)))
  first <- !duplicated(pattern)
  size <- rowsum(exp(largest), pattern, reorder = FALSE)
  (cells - largest)[first, , drop = FALSE] + log(c(size))
}

#' @param truth What the user gave as one distribution.
#' @noRd
as_truth <- function(truth) {
  truth <- as_laws(truth, "truth")
  if (NROW(truth) > 1) {
    abort(
      "input",
      "`truth` must be one distribution, not ",
      format_count(NROW(truth)),
      "."
    )
  }
  truth
}
