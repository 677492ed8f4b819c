#' Plot a transition matrix with its uncertainty
#'
#' Each move has three squares, whose areas are the upper confidence limit, the
#' posterior mean and the lower confidence limit. A thick light rim is an
#' uncertain probability. Up to 6 states, the numbers are shown too.
#'
#' With `parm`, or more than 60 states, the plot is that of
#' [plot.credconf_fit()].
#'
#' @param x A fit from [fit_markov()].
#' @inheritParams plot.credconf_fit
#' @return `x`, invisibly.
#' @examples
#' plot(fit_markov(sunspot.year, breaks = c(20, 50, 100)))
#' plot(fit_markov(counts = occupationalStatus))
#' @export
plot.credconf_markov <- function(
  x,
  parm = NULL,
  level = 0.95,
  simultaneous = FALSE,
  ...
) {
  k <- n_states(x)
  if (!is.null(parm) || k > 60) {
    return(NextMethod())
  }
  intervals <- strongest_intervals(x, NULL, level, simultaneous)
  areas <- unname(cbind(intervals[, "upper"], coef(x), intervals[, "lower"]))
  old <- graphics::par(mar = c(5.1, 6.1, 4.1, 1.1))
  on.exit(graphics::par(old))
  new_canvas(
    list(
      xlim = c(0.5, k + 0.5),
      ylim = c(k + 0.5, 0.5),
      asp = 1,
      axes = FALSE,
      xlab = "",
      ylab = "",
      main = claim_title(attr(intervals, "claim"), "intervals")
    ),
    ...
  )
  to <- rep(seq_len(k), k)
  from <- rep(seq_len(k), each = k)
  graphics::rect(
    to - 0.5,
    from - 0.5,
    to + 0.5,
    from + 0.5,
    col = "grey96",
    border = "white"
  )
  numbered <- k <= 6
  half <- sqrt(areas / max(areas)) * if (numbered) 0.32 else 0.48
  middle <- from - 0.14 * numbered
  layers <- c(
    `Upper limit` = "#F5C78E",
    `Posterior mean` = "#4C8FC7",
    `Lower limit` = "#173F66"
  )
  for (i in 1:3) {
    graphics::rect(
      to - half[, i],
      middle - half[, i],
      to + half[, i],
      middle + half[, i],
      col = layers[i],
      border = NA
    )
  }
  if (numbered) {
    text <- sprintf("%.2f [%.2f, %.2f]", areas[, 2], areas[, 3], areas[, 1])
    graphics::text(
      to,
      from + 0.34,
      text,
      cex = min(1, 0.92 / graphics::strwidth(text[1]))
    )
  }
  label_matrix(x$states)
  draw_legend(layers)
  invisible(x)
}

#' Name the rows and columns of a matrix, as large as fits
#' @noRd
label_matrix <- function(states) {
  k <- length(states)
  labels <- shortened(states, 12)
  cell <- abs(graphics::strheight("X"))
  size <- min(0.9, 0.8 / cell)
  across <- max(graphics::strwidth(labels, cex = size))
  upright <- across > 0.95
  gap <- 0.6 * cell
  graphics::text(0.5 - gap, seq_len(k), labels, adj = 1, cex = size, xpd = NA)
  graphics::text(
    seq_len(k),
    k + 0.5 + gap,
    labels,
    adj = if (upright) c(1, 0.5) else c(0.5, 1),
    srt = 90 * upright,
    cex = size,
    xpd = NA
  )
  graphics::text(
    0.5 - across - 3 * gap,
    (k + 1) / 2,
    "From",
    srt = 90,
    font = 2,
    xpd = NA
  )
  graphics::text(
    (k + 1) / 2,
    k + 0.5 + (if (upright) across else cell) + 3 * gap,
    "To",
    font = 2,
    xpd = NA
  )
}
