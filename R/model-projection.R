# The range of a quantity over the ratio set of a user's model. Every point
# visited lies in the set, so the ends are inner bounds.

#' @param quantity From `model_quantity()`.
#' @return Numeric matrix of lower and upper limits.
#' @noRd
projected_limits <- function(quantity, rows, alpha) {
  fit <- quantity$fit
  model <- fit$definition
  threshold <- ratio_threshold(fit, alpha)
  if (threshold == -Inf) {
    return(within_bounds(quantity, rows, -Inf, Inf))
  }
  inside <- function(log_likelihood) {
    utils::head(which(log_likelihood > threshold), 2000)
  }
  points <- cbind(
    fit$starts$points[, inside(fit$starts$log_likelihood), drop = FALSE],
    to_free(
      model,
      t(unname(fit$draws[inside(fit$log_likelihood), , drop = FALSE]))
    )
  )
  if (ncol(points) == 0) {
    return(credible_limits(quantity, rows, alpha))
  }
  space <- search_space(fit, quantity$of, threshold)
  values <- space$values(points)
  modes <- Filter(function(component) !component$fixed, fit$proposal)
  nearest <- max.col(log_components(modes, points), "first")
  end <- function(row, side) {
    scale <- side / max(diff(range(values[, row])) / 6, 1e-300)
    side *
      max(vapply(
        unique(nearest),
        function(mode) {
          start <- which(nearest == mode)[which.max(
            side * values[nearest == mode, row]
          )]
          farthest(
            space,
            function(points) scale * space$values(points)[, row],
            points[, start],
            modes[[mode]]$root
          )
        },
        0
      )) /
      abs(scale)
  }
  within_bounds(
    quantity,
    rows,
    vapply(rows, end, 0, -1),
    vapply(rows, end, 0, 1)
  )
}

#' Limits for `rows`, cut back to the model's bounds if they are its parameters
#' @noRd
within_bounds <- function(quantity, rows, lower, upper) {
  model <- quantity$fit$definition
  open <- rep(Inf, length(rows))
  cbind(
    pmax(lower, if (is.null(quantity$of)) model$lower[rows] else -open),
    pmin(upper, if (is.null(quantity$of)) model$upper[rows] else open)
  )
}

#' Functions of free points: the `slack` of the log likelihood, and the `values`
#'
#' Where the likelihood is undefined, beyond all that the prior allows, the
#' point counts as outside.
#' @noRd
search_space <- function(fit, of, threshold) {
  model <- fit$definition
  likelihood <- likelihood_of(model, fit$data)
  slack <- function(points) {
    theta <- to_bounded(model, points)
    tryCatch(
      suppressWarnings(values_where(
        is_interior(model, theta),
        theta,
        likelihood
      )) -
        threshold,
      credconf_error_model = function(error) rep(-Inf, ncol(points))
    )
  }
  list(
    slack = slack,
    has_walls = any(
      fit$starts$log_likelihood == -Inf & fit$starts$log_prior > -Inf
    ),
    values = function(points) {
      function_values(
        of,
        `colnames<-`(t(to_bounded(model, points)), model$names)
      )
    }
  )
}

#' The largest value of `gain` that can be reached within the set from `start`
#' @param gain Function of free points, whose spread over the set is of order 1.
#' @param root Numeric matrix: the Cholesky factor of the set's rough shape.
#' @noRd
farthest <- function(space, gain, start, root) {
  d <- length(start)
  place <- function(z) start + crossprod(root, z)
  slack <- function(z) space$slack(place(z))
  value <- function(z) pmax(gain(place(z)), -Inf, na.rm = TRUE)
  z <- numeric(d)
  if (d > 1) {
    for (barrier in c(0.5, 0.03)) {
      z <- climb_barrier(slack, value, z, barrier)
    }
  }
  z <- push_out(slack, value, z, drop(slope_at(value, z)))
  if (d > 1 && (space$has_walls || slack(z) > 1e-3)) {
    z <- feel_along_walls(slack, value, z)
  }
  best <- max(value(z), value(0 * z))
  # A search that has run this far from the posterior has found no end.
  if (sum(z^2) > 300^2 && best - value(0 * z) > 100) Inf else best
}

#' A slope by differences, one-sided next to a wall
#' @param f Function of a matrix of points.
#' @noRd
slope_at <- function(f, z) {
  step <- 1e-5 * max(1, abs(z))
  values <- f(z + cbind(0, diag(step, length(z)), diag(-step, length(z))))
  sides <- matrix(values[-1] - values[1], ncol = 2) *
    rep(c(1, -1), each = length(z)) /
    step
  slope <- rowMeans(replace(sides, !is.finite(sides), NA), na.rm = TRUE)
  replace(slope, is.na(slope), 0)
}

#' Maximise the value plus `barrier` times the log of the slack
#' @noRd
climb_barrier <- function(slack, value, z, barrier) {
  best <- list(z = z, loss = Inf)
  loss <- function(z) {
    room <- slack(z)
    loss <- if (room > 0) -value(z) - barrier * log(room) else Inf
    if (is.finite(loss) && loss < best$loss) {
      best <<- list(z = z, loss = loss)
    }
    if (is.finite(loss)) loss else Inf
  }
  if (loss(z) < Inf) {
    gradient <- function(z) {
      -slope_at(value, z) - barrier * slope_at(slack, z) / max(slack(z), 1e-12)
    }
    stats::optim(
      z,
      loss,
      gradient,
      method = "BFGS",
      control = list(maxit = 60, reltol = 1e-7)
    )
  }
  best$z
}

#' The best point on a ray, found on ever finer grids up to the edge of the set
#' @noRd
push_out <- function(slack, value, z, direction) {
  if (!any(direction != 0)) {
    return(z)
  }
  ray <- function(distance) {
    z + outer(direction / sqrt(sum(direction^2)), distance)
  }
  inside_until_first_miss <- function(distance) {
    distance[cumprod(slack(ray(distance)) >= 0) == 1]
  }
  reached <- 0
  step <- 1 / 4
  while (step < 1e18 && length(inside_until_first_miss(step)) == 1) {
    reached <- c(reached, step)
    step <- 4 * step
  }
  step <- step - max(reached)
  for (round in seq_len(if (step < 1e17) 14 else 0)) {
    step <- step / 4
    reached <- c(reached, inside_until_first_miss(max(reached) + step * 1:3))
  }
  drop(ray(reached[which.max(value(ray(reached)))]))
}

#' Where the likelihood drops to 0 at a wall, slopes are no guide
#'
#' A cloud of points is kept inside the set, and drifts to the best of its
#' trials.
#' @noRd
feel_along_walls <- function(slack, value, z) {
  d <- length(z)
  cloud <- cbind(z)
  spread <- diag(d)
  record <- value(cloud)
  for (generation in seq_len(60 + 20 * d)) {
    before <- rowMeans(cloud)
    trials <- cloud[, sample.int(ncol(cloud), 30 * d, replace = TRUE)] +
      crossprod(spread, matrix(stats::rnorm(30 * d^2), d))
    cloud <- cbind(cloud, trials[, slack(trials) >= 0, drop = FALSE])
    values <- value(cloud)
    cloud <- cloud[, utils::head(order(-values), 10 * d), drop = FALSE]
    record <- c(max(values), record)
    if (generation > 12 && !isTRUE(record[1] - record[10] > 1e-4)) {
      break
    }
    # Measuring from the old center stretches the trials along the drift.
    spread <- if (ncol(cloud) > 2 * d) {
      t_component(0 * z, 2 * tcrossprod(cloud - before) / ncol(cloud), Inf)$root
    } else {
      spread / 2
    }
  }
  cloud[, 1]
}
