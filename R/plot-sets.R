#' Plot a ball or a band
#'
#' The dark part is the credible set, and the light part is what was added. A
#' ball is drawn to scale, as a slice through its center.
#'
#' For three categories the plot is the simplex, cut down to the part that holds
#' the set. Dashed outlines are the neighbourhoods of some points on the edge of
#' the confidence set: each just reaches the credible set.
#'
#' @param x A ball or a band, as from [confidence_set()].
#' @param ... Arguments of [plot.default()], such as `main`.
#' @return `x`, invisibly.
#' @examples
#' set.seed(1)
#' plot(confidence_set(fit_sparse_means(rnorm(1000, rep(c(5, 0), c(10, 990))))))
#' plot(confidence_set(fit_multinomial(table(mtcars$gear))))
#' plot(confidence_set(fit_distribution(precip)))
#' @name plot.credconf_set
NULL

#' @rdname plot.credconf_set
#' @export
plot.credconf_ball <- function(x, ...) {
  if (ball_metric(x)$simplex && length(x$center) == 3) {
    draw_simplex(ball_picture(x), ...)
    return(invisible(x))
  }
  radii <- c(x$radius, x$credible_radius)
  if (!is.finite(x$radius)) {
    abort("input", "A ball of infinite radius cannot be drawn.")
  }
  extent <- c(-1, 1) * x$radius
  new_canvas(
    list(
      xlim = extent,
      ylim = extent,
      asp = 1,
      yaxt = "n",
      ylab = "",
      main = claim_title(x$claim, "ball"),
      xlab = paste0(
        "Distance from the center (",
        ball_metric(x)$label,
        ")"
      )
    ),
    ...
  )
  layers <- claim_layers(x$claim)
  turn <- seq(0, 2, length.out = 361)
  if (identical(x$metric, "maximum")) {
    turn <- 1:4 / 2 + 1 / 4
    radii <- sqrt(2) * radii
  }
  for (i in seq_along(radii)) {
    graphics::polygon(
      radii[i] * cospi(turn),
      radii[i] * sinpi(turn),
      col = layers[i],
      border = NA
    )
  }
  graphics::points(0, 0, pch = 16)
  draw_legend(layers, "Posterior mean", 16)
  invisible(x)
}

#' @rdname plot.credconf_set
#' @export
plot.credconf_ratio_set <- function(x, ...) {
  if (length(x$counts) != 3) {
    abort(
      "unsupported",
      "A ratio set can be drawn for three categories only.",
      hint = "Plot `confint(fit)`."
    )
  }
  draw_simplex(ratio_picture(x), ...)
  invisible(x)
}

#' @rdname plot.credconf_set
#' @export
plot.credconf_band <- function(x, ...) {
  draw_band(x, NULL, ...)
  invisible(x)
}

#' @param line List of `x` and `y` for the posterior mean, or `NULL`.
#' @noRd
draw_band <- function(band, line, ...) {
  new_canvas(
    list(
      xlim = band_limits(band),
      ylim = c(0, 1),
      main = claim_title(band$claim, "band"),
      xlab = "Value",
      ylab = "Distribution function"
    ),
    ...
  )
  layers <- claim_layers(band$claim)
  outlines <- band_outlines(band, graphics::grconvertX(0:1, "npc"))
  for (i in seq_along(layers)) {
    graphics::polygon(outlines[[i]], col = layers[i], border = NA)
  }
  graphics::lines(line, type = "s")
  draw_legend(
    layers,
    if (!is.null(line)) "Posterior mean",
    if (!is.null(line)) 45
  )
}

band_limits <- function(band) {
  ends <- band$knots[c(1, length(band$knots))]
  ends +
    c(-1, 1) *
      if (ends[1] < ends[2]) diff(ends) / 50 else max(abs(ends) / 10, 1e-300)
}

#' The polygons of a band, from the outside in
#'
#' Steps too fine to see are merged outwards.
#' @param edge Numeric vector: where the first and last steps end.
#' @return List of data frames with `x` and `y`.
#' @noRd
band_outlines <- function(band, edge) {
  n <- length(band$knots)
  edge <- range(edge, band$knots[c(1, n)])
  breaks <- c(
    findInterval(seq(edge[1], edge[2], length.out = 1500), band$knots),
    round(seq(0, n, length.out = 1500))
  )
  first <- sort(unique(c(breaks, pmin(breaks + 1, n)))) + 1
  last <- c(first[-1] - 1, n + 1)
  ends <- c(edge[1], band$knots[last[-length(last)]], edge[2])
  x <- rep(ends, c(1, rep(2, length(ends) - 2), 1))
  outline <- function(lower, upper) {
    data.frame(
      x = c(x, rev(x)),
      y = c(rep(lower[first], each = 2), rev(rep(upper[last], each = 2)))
    )
  }
  c(
    list(outline(band$lower, band$upper)),
    if (!is.null(band$credible_lower)) {
      list(outline(band$credible_lower, band$credible_upper))
    }
  )
}
