#' Plot a ball or a band
#'
#' The dark part is the credible set, and the light part is what was added. A
#' ball is drawn to scale, as a slice through its center.
#'
#' @param x A ball or a band, as from [confidence_set()].
#' @param ... Arguments of [plot.default()], such as `main`.
#' @return `x`, invisibly.
#' @examples
#' set.seed(1)
#' plot(confidence_set(fit_sparse_means(rnorm(1000, rep(c(5, 0), c(10, 990))))))
#' @name plot.credconf_set
NULL

#' @rdname plot.credconf_set
#' @export
plot.credconf_ball <- function(x, ...) {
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
        metrics[[x$metric]]$label,
        ")"
      )
    ),
    ...
  )
  layers <- claim_layers(x$claim)
  turn <- seq(0, 2, length.out = 361)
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
plot.credconf_band <- function(x, ...) {
  new_canvas(
    list(
      xlim = range(x$knots),
      ylim = c(0, 1),
      main = claim_title(x$claim, "band"),
      xlab = "Value",
      ylab = "Distribution function"
    ),
    ...
  )
  layers <- claim_layers(x$claim)
  draw_steps(x$knots, x$lower, x$upper, layers[1])
  if (length(layers) > 1) {
    draw_steps(x$knots, x$credible_lower, x$credible_upper, layers[2])
  }
  draw_legend(layers)
  invisible(x)
}

#' Fill between two step functions. Steps too fine to see are merged outwards.
#' @noRd
draw_steps <- function(knots, lower, upper, colour) {
  first <- seq(1, length(lower), by = ceiling(length(lower) / 2000))
  last <- c(first[-1] - 1, length(lower))
  edge <- graphics::grconvertX(0:1, "npc")
  ends <- c(min(edge, knots[1]), knots, max(edge, knots[length(knots)]))
  x <- rbind(ends[first], ends[last + 1])
  graphics::polygon(
    c(x, rev(x)),
    c(rep(lower[first], each = 2), rev(rep(upper[last], each = 2))),
    col = colour,
    border = NA
  )
}
