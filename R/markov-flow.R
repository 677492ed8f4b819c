# The probability that a chain's joint law lies in a box, however small it is.
# src/core/markov/flow.h describes the coordinates.

#' For one edge, the log odds of its place in the box at each of `scores`
#'
#' Take the density flow^(shape - 1), tilted so as to peak at `center`. A
#' place's score is its normal quantile or, far out, the signed root of its
#' deviance.
#' @noRd
edge_table <- function(shape, lower, upper, center, scale, scores) {
  width <- upper - lower
  spread <- min(1, scale * width / (center - lower) / (upper - center))
  tilt <- (shape - 1) / center + 1 / (center - lower) - 1 / (upper - center)
  steps <- seq(-1, 1, length.out = 601) * asinh(1e5 / spread)
  logit <- log((center - lower) / (upper - center)) + spread * sinh(steps)
  log_rise <- log(width) + stats::plogis(logit, log.p = TRUE)
  flow <- lower + exp(log_rise)
  log_density <- (shape - 1) *
    (if (lower > 0) log(flow) else log_rise) -
    tilt * flow +
    2 * log_rise -
    logit
  fall <- max(log_density) - log_density
  root <- cummax(sign(seq_along(fall) - which.min(fall)) * sqrt(2 * fall))
  mass <- exp(-fall) * cosh(steps)
  below <- (cumsum(mass) - mass / 2) / sum(mass)
  bulk <- which(below > 1e-7 & below < 1 - 1e-7)
  nearest <- pmin(pmax(seq_along(root), min(bulk)), max(bulk))
  root <- cummax(root - root[nearest] + stats::qnorm(below[nearest]))
  stats::approx(root, logit, scores, rule = 2, ties = "ordered")$y +
    1e-6 * spread * scores
}

#' Estimate the probability of a box
#' @param peak From `flow_peak()`.
#' @param shared_by Function from a matrix of flows to the number of boxes that
#'   each lies in, when boxes overlap.
#' @noRd
box_probability <- function(flat, peak, target, shared_by = function(flows) 1) {
  scores <- 2 * sinh(-96:96 / 8) # as in flow.h
  frame <- qr(t(flat$constraints) * peak$scale, LAPACK = TRUE)
  basis <- qr.Q(frame, complete = TRUE)
  along <- basis[, -seq_len(flat$k), drop = FALSE]
  box <- list(
    k = flat$k,
    cell = flat$cell,
    shape = flat$shape,
    lower = peak$box$lower,
    width = peak$box$upper - peak$box$lower,
    center = peak$flow,
    scale = peak$scale,
    normal = basis[, seq_len(flat$k)],
    scores = scores,
    table = mapply(
      edge_table,
      flat$shape,
      peak$box$lower,
      peak$box$upper,
      peak$flow,
      peak$scale,
      MoreArgs = list(scores)
    )
  )
  log_constant <- -flat$log_norm - sum(log(abs(diag(qr.R(frame)))))
  most_failed <- 0
  log_f <- function(points) {
    found <- .Call(
      C_flow_density,
      box,
      along %*% points,
      core_context("Integrating")
    )
    failed <- !(found$log_density < Inf) | is.na(found$log_density)
    most_failed <<- max(most_failed, mean(failed))
    replace(
      found$log_density +
        log_constant -
        log(shared_by(matrix(found$flows, nrow(along)))),
      failed,
      -Inf
    )
  }
  bend <- eigen(
    crossprod(along, (peak$curvature * tcrossprod(peak$scale)) %*% along),
    symmetric = TRUE
  )
  covariance <- bend$vectors %*%
    (t(bend$vectors) / pmax(abs(bend$values), 1e-10))
  d <- ncol(along)
  estimate <- importance_integral(
    log_f,
    list(t_component(numeric(d), covariance, 2 + 2 * d)),
    target
  )
  if (most_failed > 0.05) replace(estimate, "se", Inf) else estimate
}

#' The peaks of the boxes that make up the inside of the null, or its outside
#'
#' The outside is a union of half-spaces, one for each side of each move.
#' @param joint Numeric vector with a value for each of the flat's moves.
#' @param inside Flag.
#' @noRd
flow_peaks <- function(flat, joint, epsilon, inside) {
  whole <- list(lower = 0 * joint, upper = 0 * joint + 1)
  side <- function(move, end, at) {
    replace(whole, end, list(replace(whole[[end]], move, at[move])))
  }
  boxes <- if (inside) {
    list(list(
      lower = pmax(joint - epsilon, 0),
      upper = pmin(joint + epsilon, 1)
    ))
  } else {
    c(
      lapply(which(joint + epsilon < 1), side, "lower", joint + epsilon),
      lapply(which(joint > epsilon), side, "upper", joint - epsilon)
    )
  }
  Filter(Negate(is.null), lapply(boxes, flow_peak, flat = flat))
}

#' Estimate the probability of the union of the boxes of `peaks`
#' @noRd
flow_probability <- function(flat, peaks, joint, epsilon, target = 0.05) {
  height <- vapply(peaks, `[[`, 0, "height")
  behind <- max(height, -Inf) - height
  sides_passed <- function(flows) {
    pmax(1, colSums(abs(flows - joint) >= epsilon))
  }
  add_estimates(Map(
    function(peak, behind) {
      box_probability(
        flat,
        peak,
        target * exp(min(behind / 2, 1.5)),
        sides_passed
      )
    },
    peaks[behind < 15],
    behind[behind < 15]
  ))
}
