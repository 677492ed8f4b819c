#' Plot the posterior of a distribution
#'
#' Shows the posterior mean of the distribution function within its credible and
#' confidence bands or, for a Polya tree or a mixture, the posterior mean
#' density over a histogram.
#'
#' @param x,object A fit from [fit_distribution()] or [fit_mixture()].
#' @param type A string: `"cdf"` or `"density"`. A mixture shows its density by
#'   default, and also takes `"clusters"`.
#' @inheritParams plot.credconf_fit
#' @return `plot()` gives `x`, invisibly. `ggplot2::autoplot()` gives a ggplot.
#' @examples
#' plot(fit_distribution(precip, dirichlet_process(50, "norm", mean = 25, sd = 10)))
#' plot(fit_distribution(faithful$eruptions, polya_tree()), type = "density")
#' @export
plot.credconf_distribution <- function(x, type = "cdf", level = 0.95, ...) {
  if (check_choice(type, "type", c("cdf", "density")) == "density") {
    draw_density(x, check_level(level), ...)
  } else {
    band <- confidence_set(x, level)
    draw_band(band, mean_cdf_line(x, band), ...)
  }
  invisible(x)
}

mean_cdf_line <- function(fit, band) {
  limits <- band_limits(band)
  x <- sort(c(
    seq(limits[1], limits[2], length.out = 150),
    fit$sorted[seq(1, nobs(fit), length.out = 150)]
  ))
  data.frame(x = x, y = mean_cdf(fit, x))
}

draw_density <- function(fit, level, ...) {
  check_fit(fit, "x")
  banded <- inherits(fit, "credconf_mixture")
  breaks <- pretty(
    fit$sorted[c(1, nobs(fit))],
    min(60, 2 * sqrt(nobs(fit))),
    min.n = 1
  )
  heights <- diff(c(0, count_below(fit, breaks[-1]))) / diff(breaks) / nobs(fit)
  x <- seq(
    breaks[1],
    breaks[length(breaks)],
    length.out = if (banded) 250 else 1000
  )
  density <- mean_density(fit, x)
  limits <- if (banded) {
    credible_interval(fit, level = level, of = "density", at = x)
  }
  new_canvas(
    list(
      xlim = range(x),
      ylim = c(0, max(heights, limits, density[is.finite(density)])),
      main = if (banded) {
        paste(format_level(level), "pointwise credible band")
      } else {
        "Posterior mean density"
      },
      xlab = "Value",
      ylab = "Density"
    ),
    ...
  )
  graphics::rect(
    breaks[-length(breaks)],
    0,
    breaks[-1],
    heights,
    col = "grey88",
    border = "white"
  )
  if (banded) {
    draw_ribbon(x, limits, density)
  } else {
    graphics::lines(x, density, col = line_colours[1], lwd = 2)
  }
}

#' @rdname plot.credconf_distribution
#' @exportS3Method ggplot2::autoplot
autoplot.credconf_distribution <- function(object, level = 0.95, ...) {
  check_dots_empty(...)
  band <- confidence_set(object, level)
  layers <- claim_layers(band$claim)
  outlines <- Map(
    cbind,
    band_outlines(band, band_limits(band)),
    fill = names(layers)
  )
  regions <- do.call(rbind, outlines)
  line <- mean_cdf_line(object, band)
  ggplot2::ggplot() +
    ggplot2::geom_polygon(column_mapping(regions), regions) +
    ggplot2::geom_step(column_mapping(line), line) +
    ggplot2::scale_fill_manual(values = layers) +
    ggplot2::labs(
      title = claim_title(band$claim, "band"),
      x = "Value",
      y = "Distribution function",
      fill = NULL
    ) +
    ggplot2::theme(legend.position = "top")
}
