#' Covering numbers of a finite model, and Walker's sum
#'
#' Counts the closed balls about members of a model that it takes to cover it.
#' Finding the least number is a hard problem, so there are two columns: `upper`
#' counts the best cover found, and `lower` is proved. They agree for small
#' models, and usually for families with one parameter.
#'
#' `walker_sum` is (4.4) of Kleijn and Zhao (2019): the sum of the square roots of
#' the prior masses of that cover's pieces, each member counted once. It is at
#' most the root of `upper`, and far less if the prior is uneven.
#'
#' @param prior As for [best_test()], with at most 5,000 candidates.
#' @param radius A numeric vector of non-negative numbers.
#' @param type,order As for [divergence()], measured from the ball's centre.
#' @return A [table][print.credconf_table] with a row for each of `radius`.
#' @inherit fit_finite references
#' @examples
#' binomials <- t(sapply(seq(0, 1, by = 0.002), dbinom, x = 0:4, size = 4))
#' covering_number(binomials, 2^-(1:5))
#' @export
covering_number <- function(prior, radius, type = "hellinger", order = NULL) {
  radius <- as_grid(radius, "radius", 0, Inf)
  measure <- as_divergence(type, order)
  prior <- as_finite_prior(prior, args = "prior")
  if (length(prior$prior) > 5000) {
    abort(
      "limit",
      "A cover is found for at most 5,000 candidates, not ",
      format_count(length(prior$prior)),
      "."
    )
  }
  distances <- t(law_divergences(measure, list(prior = prior$candidates)))
  diag(distances) <- 0
  rows <- lapply(radius, function(radius) {
    balls <- distances <= radius * (1 + 1e-12)
    cover <- least_cover(balls)
    piece <- max.col(balls[, cover$centers, drop = FALSE], "first")
    data.frame(
      radius,
      lower = cover$lower,
      upper = length(cover$centers),
      walker_sum = sum(sqrt(rowsum(prior$prior, piece)))
    )
  })
  new_table(
    do.call(rbind, rows),
    "covering numbers",
    c(Model = format(prior), Balls = paste("by", quoted(type))),
    c(Upper = "upper", Lower = "lower", `Walker's sum` = "walker_sum"),
    list(xlab = "Radius", ylab = "Balls", log = "xy")
  )
}

#' @param balls Logical matrix: whether each member (a row) lies in each ball.
#' @return List of the `centers` of a cover, and a `lower` bound for all covers.
#' @noRd
least_cover <- function(balls) {
  centers <- greedy_cover(balls)
  lower <- packing_size(balls)
  while (
    lower < length(centers) && choose(ncol(balls), lower) * nrow(balls) <= 1e6
  ) {
    choices <- utils::combn(ncol(balls), lower)
    covered <- Reduce(
      `|`,
      lapply(seq_len(lower), function(i) balls[, choices[i, ], drop = FALSE])
    )
    found <- match(nrow(balls), colSums(covered))
    if (is.na(found)) lower <- lower + 1 else centers <- choices[, found]
  }
  list(centers = centers, lower = lower)
}

#' Take the member that the fewest useful balls hold, and the best of those balls
#' @noRd
greedy_cover <- function(balls) {
  open <- rep(TRUE, nrow(balls))
  gain <- colSums(balls)
  crowd <- rowSums(balls)
  centers <- integer()
  while (any(open)) {
    member <- which(open)[which.min(crowd[open])]
    center <- which.max(gain * balls[member, ])
    taken <- which(open & balls[, center])
    # Counting neighbours that are still open makes the cover grow from an edge.
    gain <- gain - colSums(balls[taken, , drop = FALSE])
    crowd <- crowd - rowSums(balls[, taken, drop = FALSE])
    open[taken] <- FALSE
    centers <- c(centers, center)
  }
  centers
}

#' The size of a set of members, no two of which share a ball
#' @noRd
packing_size <- function(balls) {
  open <- rep(TRUE, nrow(balls))
  crowd <- rowSums(balls)
  size <- 0
  while (any(open)) {
    member <- which(open)[which.min(crowd[open])]
    taken <- which(open & rowSums(balls[, balls[member, ], drop = FALSE]) > 0)
    crowd <- crowd - rowSums(balls[, taken, drop = FALSE])
    open[taken] <- FALSE
    size <- size + 1
  }
  size
}
