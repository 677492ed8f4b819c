# How an audit is shown.

#' @export
print.credconf_audit <- function(x, n = 20, ...) {
  failures <- attr(x, "failures")
  writeLines(format_fields(
    "coverage audit",
    c(
      Simulated = paste0(
        count_of(attr(x, "n_replicates"), "replicate"),
        " for each truth, at level ",
        format_level(attr(x, "level"))
      ),
      failure_field(failures, "misses")
    )
  ))
  print_rows(x[names(x) != "n_failed" | nrow(failures) > 0], n)
  invisible(x)
}

#' @rdname audit_coverage
#' @param x An audit. Its plot shows coverage, with two standard errors either
#'   side, for each parameter; or, for a grid, at the worst parameter of each
#'   truth.
#' @export
plot.credconf_audit <- function(x, ...) {
  by <- if (is.null(x$truth)) "parameter" else "truth"
  groups <- unique(x[[by]])
  place <- if (is.numeric(groups)) groups else seq_along(groups)
  gap <- max(diff(range(place)), 1) / 100
  layout <- list(labels = groups, ticks = place, named = TRUE)
  named <- is.character(groups) && length(groups) <= 40
  new_canvas(
    list(
      xlim = range(place) + c(-1, 1) * if (named) 0.5 else gap,
      ylim = c(0, 1),
      xaxt = if (named) "n" else "s",
      main = paste("Coverage of", format_level(attr(x, "level")), "sets"),
      xlab = if (named) {
        ""
      } else if (by == "truth") {
        "Truth"
      } else {
        "Parameter"
      },
      ylab = "Coverage"
    ),
    ...
  )
  if (named) {
    draw_labels(layout)
  }
  graphics::abline(h = attr(x, "level"), lty = 2, col = "grey40")
  colours <- c(Confidence = line_colours[2], Credible = line_colours[1])
  for (i in 1:2) {
    rows <- x[x$set == tolower(names(colours)[i]), ]
    rows <- rows[order(rows$coverage), ]
    rows <- rows[match(groups, rows[[by]]), ]
    at <- place + gap * c(0.5, -0.5)[i]
    graphics::segments(
      at,
      rows$coverage - 2 * rows$se,
      at,
      rows$coverage + 2 * rows$se,
      col = colours[i]
    )
    graphics::points(
      at,
      rows$coverage,
      pch = 15,
      col = colours[i],
      type = if (by == "truth" && !named) "o" else "p"
    )
  }
  draw_legend(colours)
  invisible(x)
}
