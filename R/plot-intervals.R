#' Plot credible intervals and what the enlargement adds
#'
#' Each bar is one parameter's confidence interval. Its dark part is the
#' credible interval, and its light part is what was added to make coverage
#' hold.
#'
#' Up to 40 parameters appear in their own order, by name. More are ranked: by
#' z-score for sparse means, by probability for categories, and by midpoint for
#' bare intervals. Of more than 100, the plot shows at most 100, taking every
#' one in the two tails and ever fewer towards the middle. Unbounded intervals
#' run off the plot.
#'
#' @param x,object A fit, as from [fit_sparse_means()]. `plot()` also takes
#'   intervals.
#' @inheritParams credible_interval
#' @param ... For `plot()`, arguments of [plot.default()], such as `main` and
#'   `ylim`. For `autoplot()`, must be empty.
#' @return `plot()` gives `x`, invisibly. `ggplot2::autoplot()` gives a ggplot.
#' @examples
#' set.seed(1)
#' fit <- fit_sparse_means(rnorm(5000, rep(c(4, -4, 0), c(30, 20, 4950))))
#' plot(fit)
#' plot(confint(fit, 25:35))
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' ggplot2::autoplot(fit)
#' @export
plot.credconf_fit <- function(
  x,
  parm = NULL,
  level = 0.95,
  simultaneous = FALSE,
  ...
) {
  draw_chart(fit_chart(x, parm, level, simultaneous), ...)
  invisible(x)
}

#' @export
plot.credconf_interval <- function(x, ...) {
  limits <- unname(plain(x))
  layout <- chart_layout(
    limits[, 1] / 2 + limits[, 2] / 2,
    "midpoint",
    rownames(x)
  )
  draw_chart(
    new_chart(layout, interval_columns(x, layout$rows), attr(x, "claim")),
    ...
  )
  invisible(x)
}

fit_chart <- function(fit, parm, level, simultaneous) {
  target <- select_quantity(fit, NULL, NULL, "x")
  labels <- parameter_names(target)
  rows <- select_rows(parm, labels)
  ranks <- ranking(fit)
  layout <- chart_layout(
    take(ranks$score, rows),
    ranks$name,
    take(labels, rows)
  )
  shown <- rows[layout$rows]
  intervals <- strongest_intervals(fit, shown, level, simultaneous)
  table <- parameter_table(target, shown)
  new_chart(
    layout,
    interval_columns(intervals),
    attr(intervals, "claim"),
    Filter(
      length,
      list(Observed = table$observed, `Posterior mean` = table$estimate)
    )
  )
}

#' Which rows to draw, in which order, and how to label the axis
#' @param score Numeric vector that ranks the rows.
#' @param name String: what the score is.
#' @noRd
chart_layout <- function(score, name, labels) {
  if (length(score) == 0) {
    abort("input", "There are no parameters to plot.")
  }
  if (length(score) <= 40 || all(is.na(score))) {
    rows <- seq_len(min(length(score), 40))
    return(list(
      rows = rows,
      ticks = rows,
      labels = labels[rows],
      title = "",
      named = TRUE
    ))
  }
  sorted <- order(score, na.last = if (anyNA(score)) NA else TRUE)
  n <- length(sorted)
  ranks <- thinned_ranks(n, 100)
  ticks <- unique(round(seq(1, length(ranks), length.out = 7)))
  list(
    rows = sorted[ranks],
    ticks = ticks,
    labels = format_count(ranks[ticks]),
    named = FALSE,
    title = paste0(
      "Rank by ",
      name,
      if (length(ranks) < length(score)) {
        paste0(
          " (",
          length(ranks),
          " of ",
          format_count(length(score)),
          " shown)"
        )
      }
    )
  )
}

#' At most `most` of the ranks 1 to `n`, evenly spaced as normal scores
#' @noRd
thinned_ranks <- function(n, most) {
  if (n <= most) {
    return(seq_len(n))
  }
  extreme <- stats::qnorm(0.5 / n)
  unique(ceiling(n * stats::pnorm(seq(extreme, -extreme, length.out = most))))
}

#' All that a plot of intervals shows, for base graphics and ggplot2 alike
#' @param limits From `interval_columns()`.
#' @param points Named list of numeric vectors: the observed, then the
#'   posterior.
#' @noRd
new_chart <- function(layout, limits, claim, points = list()) {
  outer <- unname(limits[, 1:2, drop = FALSE])
  bars <- if (ncol(limits) > 2) {
    list(outer, unname(limits[, 3:4, drop = FALSE]))
  } else {
    list(outer)
  }
  values <- c(limits, unlist(points))
  values <- values[is.finite(values)]
  c(
    layout,
    list(
      bars = bars,
      layers = claim_layers(claim),
      points = points,
      shapes = utils::tail(c(4, 16), length(points)),
      ylim = if (length(values) > 0) range(values) else c(-1, 1),
      main = claim_title(claim, "intervals"),
      ylab = if (identical(claim$range, c(0, 1))) "Probability" else "Parameter"
    )
  )
}

draw_chart <- function(chart, ...) {
  x <- seq_along(chart$rows)
  new_canvas(
    list(
      xlim = c(0.5, max(x) + 0.5),
      ylim = chart$ylim,
      xaxt = "n",
      main = chart$main,
      xlab = chart$title,
      ylab = chart$ylab
    ),
    ...
  )
  draw_labels(chart)
  graphics::abline(h = 0, col = "grey80")
  edge <- graphics::grconvertY(c(-1, 2), "npc")
  half_width <- min(0.38, length(x) / 25)
  for (i in seq_along(chart$bars)) {
    y <- pmin(pmax(chart$bars[[i]], min(edge)), max(edge))
    graphics::rect(
      x - half_width,
      y[, 1],
      x + half_width,
      y[, 2],
      col = chart$layers[i],
      border = if (i == length(chart$bars)) chart$layers[i] else NA
    )
  }
  for (i in seq_along(chart$points)) {
    graphics::points(
      x,
      chart$points[[i]],
      pch = chart$shapes[i],
      cex = if (chart$named) 0.9 else 0.5
    )
  }
  draw_legend(chart$layers, names(chart$points), chart$shapes)
}

#' Names turn upright, and are cut to fit the margin, if they would collide
#' @noRd
draw_labels <- function(chart) {
  labels <- chart$labels
  room <- graphics::par("pin")[1] / length(labels)
  upright <- chart$named &&
    max(graphics::strwidth(labels, "inches")) > 0.8 * room
  if (upright) {
    labels <- shortened(labels, 11)
  }
  graphics::axis(
    1,
    chart$ticks,
    labels,
    las = if (upright) 2 else 1,
    cex.axis = if (upright) 0.7 else 1,
    gap.axis = if (upright) -1 else 0.5,
    col = "grey60"
  )
}

#' Long names lose their middle, as those of one factor differ only at the end
#' @noRd
shortened <- function(labels, width) {
  long <- nchar(labels, "width") > width
  kept <- width %/% 2
  labels[long] <- paste0(
    strtrim(labels[long], width - 2 - kept),
    "...",
    substring(labels[long], nchar(labels[long]) - kept + 1)
  )
  labels
}

#' @rdname plot.credconf_fit
#' @exportS3Method ggplot2::autoplot
autoplot.credconf_fit <- function(
  object,
  parm = NULL,
  level = 0.95,
  simultaneous = FALSE,
  ...
) {
  check_dots_empty(...)
  chart <- fit_chart(object, parm, level, simultaneous)
  x <- seq_along(chart$rows)
  stacked <- function(names) factor(rep(names, each = length(x)), names)
  limits <- do.call(rbind, chart$bars)
  bars <- data.frame(
    xmin = x - 0.38,
    xmax = x + 0.38,
    ymin = limits[, 1],
    ymax = limits[, 2],
    fill = stacked(names(chart$layers))
  )
  points <- data.frame(
    x,
    y = unlist(chart$points, use.names = FALSE),
    shape = stacked(names(chart$points))
  )
  ggplot2::ggplot() +
    ggplot2::geom_rect(column_mapping(bars), bars, na.rm = TRUE) +
    ggplot2::geom_point(
      column_mapping(points),
      points,
      size = if (chart$named) 2 else 0.8,
      na.rm = TRUE
    ) +
    ggplot2::scale_fill_manual(values = chart$layers) +
    ggplot2::scale_shape_manual(values = chart$shapes) +
    ggplot2::scale_x_continuous(
      breaks = chart$ticks,
      labels = chart$labels,
      minor_breaks = NULL,
      guide = ggplot2::guide_axis(angle = if (chart$named) 90 else 0)
    ) +
    ggplot2::labs(
      title = chart$main,
      x = chart$title,
      y = chart$ylab,
      fill = NULL,
      shape = NULL
    ) +
    ggplot2::theme(legend.position = "top")
}
