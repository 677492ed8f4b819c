# Proposals for importance sampling: mixtures of multivariate t laws.
#
# Points are the columns of a matrix. A proposal is a list of components. Each
# has a `center`, the Cholesky `root` of its scale, its `df` and its `weight`;
# one that is `fixed` guards the tails, and is never refitted.

#' @param covariance Numeric matrix: the scale.
#' @noRd
t_component <- function(center, covariance, df, weight = 1, fixed = FALSE) {
  floor <- diag(
    1e-12 * diag(covariance) + (1e-14 * center)^2 + 1e-300,
    length(center)
  )
  list(
    center = center,
    root = chol(covariance + floor),
    df = df,
    weight = weight,
    fixed = fixed
  )
}

component_weights <- function(proposal) vapply(proposal, `[[`, 0, "weight")

draw_proposal <- function(proposal, n) {
  counts <- drop(stats::rmultinom(1, n, component_weights(proposal)))
  do.call(
    cbind,
    Map(
      function(t, n) {
        d <- length(t$center)
        noise <- matrix(stats::rnorm(d * n), d) *
          rep(sqrt(t$df / stats::rchisq(n, t$df)), each = d)
        t$center + crossprod(t$root, noise)
      },
      proposal,
      counts
    )
  )
}

#' @return Numeric matrix with a column for each component: its part of the
#'   density, in logs.
#' @noRd
log_components <- function(proposal, points) {
  total <- sum(component_weights(proposal))
  parts <- lapply(proposal, function(t) {
    d <- length(t$center)
    distance <- column_sums(
      backsolve(t$root, points - t$center, transpose = TRUE)^2,
      t$center
    )
    log(t$weight / total) +
      lgamma((t$df + d) / 2) -
      lgamma(t$df / 2) -
      d / 2 * log(t$df * pi) -
      sum(log(diag(t$root))) -
      (t$df + d) / 2 * log1p(distance / t$df)
  })
  do.call(cbind, parts)
}

log_proposal <- function(proposal, points) {
  row_log_sums(log_components(proposal, points))
}

#' One step of the EM algorithm towards weighted points
#'
#' Few points move a large covariance only a little.
#' @param weight Numeric vector that sums to 1.
#' @noRd
refit_proposal <- function(proposal, points, weight) {
  free <- !vapply(proposal, `[[`, NA, "fixed")
  parts <- log_components(proposal[free], points)
  whole <- row_log_sums(parts)
  free_weight <- sum(component_weights(proposal[free]))
  proposal[free] <- Map(
    function(t, column) {
      own <- weight * exp(parts[, column] - whole) + 1e-300
      share <- sum(own)
      own <- own / share
      center <- drop(points %*% own)
      spread <- tcrossprod(
        (points - center) * rep(sqrt(own), each = nrow(points))
      )
      trust <- 1 / (1 + sum(own^2) * max(nrow(points)^2 / 4, 1))
      t_component(
        center,
        trust * spread + (1 - trust) * crossprod(t$root),
        t$df,
        free_weight * max(share, 0.01)
      )
    },
    proposal[free],
    seq_len(ncol(parts))
  )
  proposal
}

#' A component at the points' median, whose scale outliers cannot inflate
#' @noRd
robust_component <- function(points, df, weight, fixed = TRUE) {
  quartiles <- apply(points, 1, stats::quantile, 1:3 / 4, names = FALSE)
  scale <- pmax(
    (quartiles[3, ] - quartiles[1, ]) / 1.349,
    1e-10 * abs(quartiles[2, ]),
    1e-140
  )
  clipped <- pmin(pmax((points - quartiles[2, ]) / scale, -4), 4)
  moments <- tcrossprod(clipped) / ncol(points) + diag(1e-10, nrow(points))
  t_component(
    quartiles[2, ],
    stats::cov2cor(moments) * tcrossprod(scale),
    df,
    weight,
    fixed
  )
}

#' Fit a mixture to points, splitting components while that clearly helps
#' @noRd
fit_proposal <- function(points, most = 8) {
  points <- points[,
    unique(round(seq(1, ncol(points), length.out = 1000))),
    drop = FALSE
  ]
  d <- nrow(points)
  even <- rep(1 / ncol(points), ncol(points))
  refined <- function(proposal, steps) {
    Reduce(
      function(p, step) refit_proposal(p, points, even),
      seq_len(steps),
      proposal
    )
  }
  fit <- function(proposal) mean(log_proposal(proposal, points))
  best <- refined(
    list(robust_component(points, 10 + 2 * d, 1, fixed = FALSE)),
    2
  )
  while (length(best) < most) {
    trial <- refined(split_components(best, points), 6)
    if (
      fit(trial) - fit(best) <
        0.05 + 2 * (length(trial) - length(best)) * (d + 2)^2 / ncol(points)
    ) {
      break
    }
    best <- refined(trial, 4)
  }
  best
}

#' Halve each component along the direction in which it looks most two-humped
#' @noRd
split_components <- function(proposal, points) {
  owner <- max.col(log_components(proposal, points), "first")
  halves <- Map(
    function(t, index) {
      white <- backsolve(
        t$root,
        points[, owner == index, drop = FALSE] - t$center,
        transpose = TRUE
      )
      # Far from normal fourth moments mark a mixture, whatever its shares.
      fourth <- eigen(
        tcrossprod(white * rep(sqrt(colSums(white^2)), each = nrow(white))) /
          max(1, ncol(white)),
        TRUE
      )
      shift <- 0.8 *
        drop(crossprod(
          t$root,
          fourth$vectors[, which.max(abs(fourth$values - nrow(white) - 2))]
        ))
      lapply(c(-1, 1), function(side) {
        t_component(
          t$center + side * shift,
          crossprod(t$root) - tcrossprod(shift),
          t$df,
          t$weight / 2
        )
      })
    },
    proposal,
    seq_along(proposal)
  )
  do.call(c, halves)
}
