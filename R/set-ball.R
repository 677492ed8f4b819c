# The ball class.

#' The distances that balls can use
#'
#' Each measures from the columns of `x`, a numeric vector or matrix, to `y`. It
#' skips coordinates that are missing or have an infinite `scale`.
#' @noRd
metrics <- list(
  euclidean = list(
    label = "Euclidean, in standard errors",
    simplex = FALSE,
    distance = function(x, y, scale) sqrt(column_sums(((x - y) / scale)^2, y))
  ),
  mahalanobis = list(
    label = "Mahalanobis",
    simplex = FALSE,
    distance = function(x, y, scale) {
      sqrt(column_sums(
        backsolve(scale, as.matrix(x - c(y)), transpose = TRUE)^2,
        y
      ))
    }
  ),
  fitted = list(
    label = "Euclidean, between fitted values",
    simplex = FALSE,
    distance = function(x, y, scale) {
      sqrt(column_sums((scale %*% (x - c(y)))^2, y))
    }
  ),
  maximum = list(
    label = "the larger difference",
    simplex = FALSE,
    distance = function(x, y, ...) apply(abs(as.matrix(x - c(y))), 2, max)
  ),
  # `scale` holds the weights of a quadrature. Mass beyond its points counts in
  # full.
  density = list(
    label = "Hellinger, between densities",
    simplex = FALSE,
    distance = function(x, y, scale) {
      sqrt(
        (column_sums(scale * (sqrt(x) - sqrt(y))^2, y) +
          pmax(0, 1 - column_sums(scale * x, y) - max(0, 1 - sum(scale * y)))) /
          2
      )
    }
  ),
  hellinger = list(
    label = "Hellinger",
    simplex = TRUE,
    distance = function(x, y, ...) {
      pmin(1, sqrt(column_sums((sqrt(x) - sqrt(y))^2, y) / 2))
    }
  ),
  total_variation = list(
    label = "total variation",
    simplex = TRUE,
    distance = function(x, y, ...) pmin(1, column_sums(abs(x - y), y) / 2)
  )
)

#' A ball's entry in `metrics`, or one made for its own distance
#' @noRd
ball_metric <- function(ball) {
  if (is.function(ball$metric)) {
    from <- function(x) {
      check_number(
        ball$metric(stats::setNames(x, names(ball$center)), ball$center),
        "metric()",
        0,
        Inf
      )
    }
    list(
      label = "your own distance",
      simplex = FALSE,
      distance = function(x, ...) apply(as.matrix(x), 2, from)
    )
  } else if (is.null(ball$scale)) {
    list(label = "Euclidean", simplex = FALSE, distance = function(x, y, ...) {
      metrics$euclidean$distance(x, y, 1)
    })
  } else {
    metrics[[ball$metric]]
  }
}

column_sums <- function(x, column) {
  .colSums(x, NROW(column), length(x) / NROW(column), na.rm = TRUE)
}

#' @param center Named numeric vector.
#' @param radius Number.
#' @param metric String: a name in `metrics`. Or a function of two points.
#' @param scale Numeric vector: one scale, or one for each coordinate; a
#'   Cholesky factor; or `NULL` for none.
#' @param group Number: the distance is the largest over runs of this many.
#' @noRd
new_ball <- function(
  center,
  radius,
  metric,
  claim,
  scale = 1,
  group = length(center)
) {
  structure(
    list(
      center = center,
      radius = radius,
      metric = metric,
      scale = scale,
      group = group,
      claim = claim
    ),
    class = c("credconf_ball", "credconf_set")
  )
}

#' @export
hull.credconf_ball <- function(set, other) {
  set$credible_radius <- min(set$credible_radius, set$radius)
  set$radius <- min(
    max(set$radius, other$radius),
    if (ball_metric(set)$simplex) 1
  )
  set
}

#' @export
widened.credconf_ball <- function(set, radius) {
  list(radius = set$radius + radius)
}

#' @export
covers.credconf_ball <- function(set, theta, ...) {
  check_dots_empty(...)
  center <- unname(set$center)
  theta <- as_point(theta, names(set$center), "theta", needed = !is.na(center))
  if (ball_metric(set)$simplex) {
    check_probabilities(theta, "theta", set$group)
  }
  distance_from_center(theta, set) <= set$radius
}

distance_from_center <- function(theta, ball) {
  max(ball_metric(ball)$distance(
    theta,
    matrix(ball$center, ball$group),
    ball$scale
  ))
}

#' @export
format.credconf_ball <- function(x, ...) {
  details <- c(
    paste0(
      ball_metric(x)$label,
      if (x$group < length(x$center)) ", in the farthest row"
    ),
    if (!is.null(x$credible_radius)) {
      paste("credible radius", format_number(x$credible_radius))
    }
  )
  format_fields(
    paste(x$claim$kind, "ball"),
    c(
      Model = x$claim$model,
      Center = paste(
        "the posterior mean of",
        if (is.null(x$grid)) {
          count_of(sum(!is.na(x$center)), "parameter")
        } else {
          "the density"
        }
      ),
      Radius = paste0(
        format_number(x$radius),
        " (",
        paste(details, collapse = "; "),
        ")"
      ),
      theorem_fields(x$theorem),
      claim_fields(x$claim)
    )
  )
}
