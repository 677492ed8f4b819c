# The look that all plots share.

line_colours <- c("#2F73AD", "#D9822B", "#3A9679", "#8E5BA6", "grey35")

#' The colours of a set's parts, from the outside in, named for the legend
#' @noRd
claim_layers <- function(claim) {
  c(Added = if (claim$kind != "credible") "#F5C78E", Credible = "#4C8FC7")
}

#' @param noun String: the kind of set.
#' @noRd
claim_title <- function(claim, noun) {
  if (identical(claim$method, "calibrated") || isTRUE(claim$numerical)) {
    noun <- paste0(
      noun,
      if (isTRUE(claim$numerical)) " (numerical ends)" else " (not proved)"
    )
  }
  if (claim$kind == "enlarged") {
    return(paste("Enlarged", noun))
  }
  paste(
    c(
      format_level(claim$level),
      claim$kind,
      noun,
      setdiff(claim$scope, "for each")
    ),
    collapse = " "
  )
}

#' An empty plot, with room above it for `draw_legend()`
#' @param defaults List of arguments of `plot.default()`, which `...` overrides.
#' @noRd
new_canvas <- function(defaults, ...) {
  # Long tick labels would run into the axis title if they lay flat.
  short <- !isTRUE(grepl("y", defaults$log)) &&
    max(nchar(format(pretty(defaults$ylim)))) <= 4
  settings <- c(
    list(x = NA, type = "n", bty = "n", las = as.integer(short), fg = "grey60"),
    defaults
  )
  given <- list(...)
  settings[names(given)] <- given
  do.call(
    graphics::plot.default,
    settings[names(settings) != "main"],
    quote = TRUE
  )
  graphics::title(settings$main, line = 2.2)
}

#' One row, between the title and the plot, so that it hides no data
#' @param layers From `claim_layers()`.
#' @param points,shapes,colours Vectors: the names and looks of further symbols.
#' @noRd
draw_legend <- function(
  layers,
  points = NULL,
  shapes = NULL,
  colours = "black"
) {
  labels <- c(rev(names(layers)), points)
  widths <- graphics::strwidth(paste0(labels, "  "), cex = 0.85)
  graphics::legend(
    graphics::grconvertX(0.5, "npc"),
    graphics::grconvertY(1, "npc"),
    labels,
    pch = c(rep(15, length(layers)), shapes),
    col = c(rev(layers), rep_len(colours, length(points))),
    pt.cex = rep(c(1.8, 0.9), c(length(layers), length(points))),
    text.width = if (getRversion() >= "4.2") widths else max(widths),
    xjust = 0.5,
    yjust = 0,
    horiz = TRUE,
    bty = "n",
    xpd = NA,
    cex = 0.85
  )
}

#' The ggplot2 mapping of a data frame whose columns are named for aesthetics
#' @noRd
column_mapping <- function(data) {
  do.call(ggplot2::aes, sapply(names(data), as.name))
}

#' A posterior mean within its pointwise credible `limits`, a matrix
#' @noRd
draw_ribbon <- function(x, limits, mean) {
  graphics::polygon(
    c(x, rev(x)),
    c(limits[, 1], rev(limits[, 2])),
    col = "#4C8FC799",
    border = NA
  )
  graphics::lines(x, mean, lwd = 2)
  draw_legend(c(Credible = "#4C8FC7"), "Posterior mean", 45)
}
