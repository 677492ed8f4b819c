# Densities as probabilities of finitely many cells, so that the theory needs
# only sums. The cells are the nodes of Gauss's rule on panels between `breaks`.

# Gauss's 8 nodes on [0, 1], then Lobatto's 9. Lobatto's rule includes the ends,
# so no jump can hide from it; it only checks the other.
panel_rule <- local({
  rule <- function(off_diagonal) {
    jacobi <- diag(0, length(off_diagonal) + 1)
    jacobi[row(jacobi) == col(jacobi) + 1] <- off_diagonal
    parts <- eigen(jacobi, symmetric = TRUE)
    list(
      node = round((1 - parts$values) / 2, 15),
      weight = parts$vectors[1, ]^2
    )
  }
  legendre <- 1:7 / sqrt(4 * (1:7)^2 - 1)
  gauss <- rule(legendre)
  lobatto <- rule(c(legendre, sqrt(8 / 15)))
  list(
    node = c(gauss$node, lobatto$node),
    size = c(gauss$weight, lobatto$weight) / 2,
    error = c(gauss$weight, -lobatto$weight),
    gauss = gauss
  )
})

opening_breaks <- local({
  positive <- 10^c(-8:-3, seq(-2.75, 8, by = 0.25), 9:30)
  c(-rev(positive), 0, positive)
})

#' The starts of `parts` equal parts of each panel
#' @noRd
split_panels <- function(from, to, parts) {
  c(outer(0:(parts - 1) / parts, to - from) + rep(from, each = parts))
}

#' @return Numeric matrix: the logs of each panel's integral and of its error.
#' @noRd
panel_integrals <- function(log_f, from, to) {
  values <- log_f(c(from + outer(to - from, panel_rule$node)))
  values <- matrix(replace(values, !is.finite(values), -Inf), length(from))
  largest <- pmax(row_max(values), -1e300)
  scaled <- exp(values - largest)
  largest +
    log(to - from) +
    log(abs(scaled %*% cbind(panel_rule$size, panel_rule$error)))
}

#' Split panels until each one's error is a negligible share of the integral
#' @param log_f Vectorised function: the log of a non-negative integrand.
#' @param log_floor Number: the log of an error that is negligible in any case.
#' @return List of the `breaks`, the `log_total`, and whether it `diverges`.
#' @noRd
refine_breaks <- function(log_f, breaks, log_floor = -Inf) {
  from <- breaks[-length(breaks)]
  to <- breaks[-1]
  logs <- panel_integrals(log_f, from, to)
  for (round in 1:61) {
    log_total <- log_sum_exp(logs[, 1])
    rough <- logs[, 2] > max(log_total - 27, log_floor)
    open <- rough & to - from > 2^-42 * abs(from)
    if (!any(open) || sum(open) > 5000 || round == 61) {
      break
    }
    starts <- split_panels(from[open], to[open], 4)
    ends <- c(rbind(matrix(starts, 4)[-1, , drop = FALSE], to[open]))
    logs <- rbind(
      logs[!open, , drop = FALSE],
      panel_integrals(log_f, starts, ends)
    )
    from <- c(from[!open], starts)
    to <- c(to[!open], ends)
  }
  unsettled <- logs[, 2] > log_total - 9 & rough | abs(from) >= 1e28
  list(
    breaks = c(sort(from), max(to)),
    log_total = log_total,
    diverges = log_total > log_floor &&
      isTRUE(log_sum_exp(c(-Inf, logs[unsettled, 1])) - log_total > -7)
  )
}

#' Check a user's density, and find where its mass lies
#' @return List of the function `log_f`, its `breaks`, and the ranges where it
#'   has `faded`.
#' @noRd
as_density <- function(f, arg) {
  in_logs <- "log" %in% names(formals(f))
  log_f <- function(x) {
    values <- suppressWarnings(if (in_logs) f(x, log = TRUE) else f(x))
    if (
      !is.numeric(values) ||
        length(values) != length(x) ||
        !in_logs && any(values < 0, na.rm = TRUE)
    ) {
      abort(
        "input",
        "`",
        arg,
        "` must give one non-negative number for each point of the line.",
        hint = "Give a vectorised density that is 0 outside its support."
      )
    }
    values <- if (in_logs) values else log(values)
    # Formulas overflow far out. The check on the total shows that no mass is lost.
    replace(values, is.na(values) | values == Inf, -Inf)
  }
  whole <- c(0:100, 10^(3:6))
  if (
    any(
      log_f(whole) > -Inf &
        log_f(whole - 0.01) == -Inf &
        log_f(whole + 0.01) == -Inf
    )
  ) {
    abort(
      "input",
      "`",
      arg,
      "` is discrete, so give it as a vector, such as `dpois(0:50, 3)`."
    )
  }
  for (parts in c(1, 32, 1024)) {
    found <- refine_breaks(log_f, scouted_breaks(log_f, parts))
    if (found$log_total > -1e-5) {
      break
    }
  }
  if (abs(found$log_total) > 1e-5) {
    abort(
      "input",
      "`",
      arg,
      "` must be a density, but it integrates to ",
      format_exp(found$log_total),
      ".",
      hint = if (found$log_total < 0) {
        "If its mass lies in a narrow range far from 0, shift all the densities."
      }
    )
  }
  list(
    log_f = log_f,
    breaks = found$breaks,
    faded = if (!in_logs) faded_ranges(log_f, panel_cells(found$breaks)$x)
  )
}

#' The opening breaks, and finer ones wherever a scan sees mass begin or peak
#' @noRd
scouted_breaks <- function(log_f, parts) {
  if (parts == 1) {
    return(opening_breaks)
  }
  x <- split_panels(
    opening_breaks[-length(opening_breaks)],
    opening_breaks[-1],
    16 * parts
  )
  values <- pmax(log_f(x), -1e300)
  rises <- diff(values) > 0
  turns <- which(rises[-length(rises)] & !rises[-1]) + 1
  turns <- utils::head(turns[order(-values[turns])], 200)
  sort(unique(c(
    opening_breaks,
    x[pmin(c(turns - 1, turns, turns + 1), length(x))]
  )))
}

#' Where a density is 0 after sinking to the smallest doubles
#' @param x Increasing numeric vector: where to look.
#' @return Increasing numeric vector: the start and end of each such range.
#' @noRd
faded_ranges <- function(log_f, x) {
  positive <- log_f(x) > -Inf
  edge <- which(diff(positive) != 0)
  if (length(edge) == 0) {
    return(NULL)
  }
  last <- bisect(
    function(x) log_f(x) > -Inf,
    x[edge + positive[edge]],
    x[edge + !positive[edge]],
    20
  )
  x <- sort(c(x, last))
  faded <- c(FALSE, faded_zeros(log_f(x)), FALSE)
  c(-Inf, x, Inf)[c(rbind(which(diff(faded) > 0), which(diff(faded) < 0) + 1))]
}

#' @return List of numeric vectors: the nodes `x`, and their `log_weight`.
#' @noRd
panel_cells <- function(breaks) {
  width <- diff(breaks)
  list(
    x = c(
      outer(panel_rule$gauss$node, width) +
        rep(breaks[-length(breaks)], each = 8)
    ),
    log_weight = log(c(outer(panel_rule$gauss$weight, width)))
  )
}

joint_breaks <- function(densities) {
  sort(unique(unlist(lapply(densities, `[[`, "breaks"))))
}

#' @param doubt Number: see `despite_underflow()`.
#' @noRd
log_density_at <- function(density, x, doubt = 0) {
  values <- density$log_f(x)
  if (is.null(density$faded)) {
    values
  } else {
    unfaded(values, findInterval(x, density$faded) %% 2 == 1, doubt)
  }
}

#' @param log_densities Function from points to a numeric matrix, with a column
#'   for each density.
#' @return Numeric matrix of log probabilities, likewise.
#' @noRd
density_cells <- function(log_densities, breaks) {
  cells <- panel_cells(breaks)
  log_mass <- log_densities(cells$x) + cells$log_weight
  log_mass - rep(row_log_sums(t(log_mass)), each = nrow(log_mass))
}
