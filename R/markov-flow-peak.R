# Where the density of a chain's joint law peaks within a box.
#
# A `flat` holds the possible moves among `k` recurrent states: each one's
# `cell` (by row, from 0) and Dirichlet `shape`, and the matrix of the
# `constraints` that balance a flow and make it sum to 1. A `box` has a `lower`
# and an `upper` for each.

#' @param shape Numeric vector: the Dirichlet shapes, by row.
#' @noRd
new_flat <- function(shape) {
  k <- sqrt(length(shape))
  cell <- which(shape > 0) - 1
  from <- cell %/% k + 1
  balance <- outer(seq_len(k), from, `==`) -
    outer(seq_len(k), cell %% k + 1, `==`)
  list(
    k = k,
    cell = cell,
    shape = shape[cell + 1],
    constraints = rbind(1, balance[-1, , drop = FALSE]),
    same_row = outer(from, from, `==`) + 0,
    log_norm = log_beta(shape, k)
  )
}

#' A stand-in for the log density, with barriers at the box's sides
#'
#' The spanning trees are replaced by the product of the outflows.
#' @param shape Numeric vector: the shapes, or flatter ones.
#' @return List with the `flow`, the `value`, its `gradient`, each move's
#'   `scale`, and the matrix of the `curvature`.
#' @noRd
flow_objective <- function(flat, box, flow, shape) {
  outflow <- drop(flat$same_row %*% flow)
  pull <- (drop(flat$same_row %*% shape) - 1) / outflow
  above <- flow - box$lower
  below <- box$upper - flow
  raised <- box$lower > 0
  own <- shape / flow^2 + raised / above^2 + 1 / below^2
  height <- sum(
    shape * log(flow / outflow) + log(outflow) / rowSums(flat$same_row)
  )
  list(
    flow = flow,
    height = height,
    value = height + sum(raised * log(above) + log(below)),
    gradient = shape / flow - pull + raised / above - 1 / below,
    scale = 1 / sqrt(own),
    curvature = diag(own, length(flow)) - flat$same_row * pull / outflow
  )
}

#' Newton's step that also removes any imbalance
#' @param ridge Number: extra curvature, for where the objective is not concave.
#' @return List of the `step`, and the `share` of it that stays in the box.
#' @noRd
flow_step <- function(flat, box, at, ridge = 0) {
  n <- length(at$flow)
  scaled <- flat$constraints * rep(at$scale, each = flat$k)
  size <- sqrt(rowSums(scaled^2))
  system <- rbind(
    cbind(
      at$curvature * tcrossprod(at$scale) + diag(ridge, n),
      t(scaled / size)
    ),
    cbind(scaled / size, diag(0, flat$k))
  )
  solution <- tryCatch(
    solve(
      system,
      c(at$gradient * at$scale, imbalance(flat, at$flow) / size),
      tol = 0
    ),
    error = function(error) NaN
  )
  step <- solution[seq_len(n)] * at$scale
  room <- ifelse(step < 0, at$flow - box$lower, box$upper - at$flow)
  list(step = step, share = min(1, 0.9 * room / abs(step)))
}

#' A balanced flow strictly inside the box, or `NULL` if there is none
#'
#' Moving the log odds of the places in the box along the constraints minimises
#' a convex function, which has a minimum, and stays positive, if such a flow
#' exists.
#' @noRd
inner_flow <- function(flat, box) {
  width <- box$upper - box$lower
  start <- stats::qlogis(pmin(0.5, 1 / length(width) / width))
  needed <- imbalance(flat, box$lower)
  logits <- function(y) start + drop(y %*% flat$constraints)
  objective <- function(y) {
    -sum(width * stats::plogis(-logits(y), log.p = TRUE)) - sum(needed * y)
  }
  tolerance <- max(1e-9 * min(width), 1e-15)
  y <- numeric(flat$k)
  for (iteration in 1:100) {
    logit <- logits(y)
    flow <- box$lower + width * stats::plogis(logit)
    gap <- imbalance(flat, flow)
    if (max(abs(gap)) < tolerance || objective(y) < 0) {
      break
    }
    slope <- flat$constraints * rep(width * stats::dlogis(logit), each = flat$k)
    step <- solve(
      tcrossprod(slope, flat$constraints) +
        diag(1e-14 + max(abs(gap)) / 4, flat$k),
      gap,
      tol = 0
    )
    while (objective(y + step) > objective(y) + 1e-13) {
      step <- step / 2
    }
    y <- y + step
  }
  if (
    max(abs(gap)) < tolerance &&
      all(flow > box$lower & flow < box$upper)
  ) {
    flow
  }
}

imbalance <- function(flat, flow) {
  (seq_len(flat$k) == 1) - drop(flat$constraints %*% flow)
}

#' Climb `flow_objective()`, with a ridge that grows whenever a step fails
#' @param tolerance Number: the rise at which to stop.
#' @noRd
climb_flow <- function(flat, box, flow, shape, tolerance) {
  at <- flow_objective(flat, box, flow, shape)
  ridge <- 0
  for (iteration in 1:300) {
    move <- flow_step(flat, box, at, ridge)
    trial <- if (!is.na(move$share)) {
      flow_objective(flat, box, at$flow + move$share * move$step, shape)
    }
    rise <- c(trial$value, -Inf)[1] - at$value
    if (
      isTRUE(abs(rise) < tolerance && move$share == 1 && ridge < 1e-3) ||
        ridge > 1e6
    ) {
      break
    }
    at <- if (isTRUE(rise > 0)) trial else at
    ridge <- if (isTRUE(rise > 0)) ridge / 8 else 4 * ridge + 1e-3
  }
  at
}

#' A peak, followed as the shapes grow to their size
#' @return From `flow_objective()`, with the `box`; or `NULL` if that is empty.
#' @noRd
flow_peak <- function(flat, box) {
  flow <- inner_flow(flat, box)
  if (is.null(flow)) {
    return(NULL)
  }
  for (divisor in 30^(floor(log(max(flat$shape, 1), 30)):0)) {
    shape <- pmax(flat$shape / divisor, pmin(flat$shape, 1))
    at <- climb_flow(flat, box, flow, shape, if (divisor > 1) 0.5 else 1e-3)
    flow <- at$flow
  }
  c(at, list(box = box))
}
