# Sets of three probabilities, drawn in their triangle.
#
# A picture has `regions` (from the outside in) and their `layers`, `points`
# with their `shapes`, any `neighbourhoods` with their `anchors`, the
# categories' `labels` and a title, `main`. Every place in it is a column of
# probabilities.

#' The edge of a convex set, along rays from a point inside it
#' @param is_inside Function from a matrix of probabilities to a logical vector.
#' @noRd
simplex_outline <- function(
  center,
  is_inside,
  turns = seq(0, 2, length.out = 721)
) {
  direction <- rbind(
    cospi(turns + 5 / 6),
    cospi(turns + 1 / 6),
    cospi(turns - 1 / 2)
  )
  reach <- apply(ifelse(direction < 0, -center / direction, Inf), 2, min)
  along <- function(distance) {
    pmax(center + direction * rep(distance, each = 3), 0)
  }
  along(bisect(
    function(distance) !is_inside(along(distance)),
    0 * reach,
    reach,
    40
  ))
}

ball_picture <- function(ball) {
  center <- unname(ball$center)
  distance <- ball_metric(ball)$distance
  outline <- function(radius, center, ...) {
    simplex_outline(center, function(p) distance(p, center) <= radius, ...)
  }
  picture <- list(
    regions = lapply(c(ball$radius, ball$credible_radius), outline, center),
    layers = claim_layers(ball$claim),
    points = list(`Posterior mean` = center),
    shapes = 16,
    labels = names(ball$center),
    main = paste0(
      claim_title(ball$claim, "ball"),
      " (",
      ball_metric(ball)$label,
      ")"
    )
  )
  added <- ball$radius - min(ball$radius, ball$credible_radius)
  if (added > 0) {
    edge <- outline(ball$radius, center, turns = c(1, 5, 9) / 6)
    picture$anchors <- edge[,
      distance(edge, center) > 0.999 * ball$radius,
      drop = FALSE
    ]
    picture$neighbourhoods <- apply(
      picture$anchors,
      2,
      outline,
      radius = added,
      simplify = FALSE
    )
  }
  picture
}

ratio_picture <- function(set) {
  counts <- unname(set$counts)
  start <- (counts + 1e-3) / sum(counts + 1e-3)
  list(
    regions = list(simplex_outline(start, function(p) {
      log_likelihood(counts, p) >= set$log_threshold
    })),
    layers = c(`Ratio set` = claim_layers(set$claim)[["Added"]]),
    points = list(Observed = start),
    shapes = 4,
    labels = names(set$counts),
    main = claim_title(set$claim, "set, at any stopping time")
  )
}

#' The least triangle with round corners that holds the picture
#' @return List of the `least` value of each probability, the `side`, and the
#'   `step` of the grid.
#' @noRd
simplex_view <- function(picture) {
  least <- apply(
    do.call(cbind, c(picture$regions, picture$neighbourhoods)),
    1,
    min
  )
  step <- if (sum(least) < 0.35) {
    0.2
  } else {
    diff(pretty(c(0, max(1 - sum(least), 1e-9)), 6))[1]
  }
  least <- if (sum(least) < 0.35) {
    c(0, 0, 0)
  } else {
    step * pmax(0, ceiling(least / step - 1.1))
  }
  list(least = least, side = 1 - sum(least), step = step)
}

#' From the shares of the view's three corners to the plane
#' @noRd
to_plane <- function(share) {
  share <- matrix(share, 3)
  list(x = share[2, ] + share[3, ] / 2, y = share[3, ] * sqrt(3) / 2)
}

draw_simplex <- function(picture, ...) {
  view <- simplex_view(picture)
  place <- function(p) to_plane((p - view$least) / view$side)
  old <- graphics::par(mar = c(1, 1, 4, 1))
  on.exit(graphics::par(old))
  new_canvas(
    list(
      xlim = c(-0.08, 1.08),
      ylim = c(-0.12, 0.88),
      asp = 1,
      axes = FALSE,
      xlab = "",
      ylab = "",
      main = picture$main
    ),
    ...
  )
  graphics::polygon(to_plane(diag(3)), col = "grey98", border = NA)
  for (category in 1:3) {
    draw_simplex_axis(view, category, picture$labels[category])
  }
  for (i in seq_along(picture$regions)) {
    graphics::polygon(
      place(picture$regions[[i]]),
      col = picture$layers[i],
      border = NA
    )
  }
  for (neighbourhood in picture$neighbourhoods) {
    graphics::polygon(
      place(neighbourhood),
      col = "#8A4B0F14",
      border = "#8A4B0F",
      lty = 2
    )
  }
  has_neighbourhoods <- length(picture$neighbourhoods) > 0
  if (has_neighbourhoods) {
    graphics::points(place(picture$anchors), pch = 20, col = "#8A4B0F")
  }
  graphics::polygon(to_plane(diag(3)), border = "grey45")
  graphics::points(place(unlist(picture$points)), pch = picture$shapes)
  draw_legend(
    picture$layers,
    c(names(picture$points), if (has_neighbourhoods) "Neighbourhoods"),
    c(picture$shapes, if (has_neighbourhoods) 1)
  )
}

#' One category's grid lines, with its scale along the edge that leads to its
#' corner
#' @noRd
draw_simplex_axis <- function(view, category, label) {
  shares <- function(own, before, after) {
    rbind(own, after, before)[(1:3 - category) %% 3 + 1, , drop = FALSE]
  }
  n_steps <- round(view$side / view$step)
  share <- seq(0, n_steps, by = ceiling(n_steps / 8)) / n_steps
  tick <- to_plane(shares(share, 1 - share + 0.018, -0.018))
  far <- to_plane(shares(share, 0, 1 - share))
  graphics::segments(tick$x, tick$y, far$x, far$y, col = "grey85")
  graphics::text(
    to_plane(shares(share, 1 - share + 0.055, -0.055)),
    format(view$least[category] + share * view$side, digits = 12),
    cex = 0.75,
    col = "grey35",
    xpd = NA
  )
  graphics::text(
    to_plane(shares(0.57, 0.57, -0.14)),
    shortened(label, 30),
    srt = c(60, 0, -60)[category],
    font = 2,
    xpd = NA
  )
}
