# The odds that a chain's joint law is within `epsilon` of a given one, `joint`,
# under Dirichlet rows with the shapes `shape`. Both are numeric vectors by row.

#' @return An estimate, as in rare-events.R.
#' @noRd
within_log_odds <- function(shape, joint, epsilon) {
  draws <- draw_simplex_law(
    dirichlet_law(shape, sqrt(length(shape))),
    1e4,
    draw_seed(),
    "cells"
  )
  differences <- t(joint_laws(draws, shape > 0)) - joint
  recurrent <- recurrent_states(shape > 0)
  among <- c(outer(recurrent, recurrent, `&`))
  log_odds(colSums(abs(differences) >= epsilon) == 0, function(inside) {
    diffuse <- max(apply(differences[, 1:500], 1, stats::sd)) > 0.015
    rare_probability(shape[among], joint[among], epsilon, inside, diffuse)
  })
}

#' @param inside Flag: which side is rare.
#' @param diffuse Flag: whether the joint law is far from pinned down. There are
#'   then many unlike ways to leave the null, and one peak for each side misses
#'   some.
#' @noRd
rare_probability <- function(shape, joint, epsilon, inside, diffuse) {
  flat <- new_flat(shape)
  if (length(flat$cell) == flat$k) {
    return(add_estimates(list())) # the chain is one sure cycle
  }
  peaks <- flow_peaks(flat, joint[shape > 0], epsilon, inside)
  if (length(peaks) == 0) {
    return(add_estimates(list()))
  }
  whole <- flow_peak(
    flat,
    list(lower = 0 * flat$shape, upper = 0 * flat$shape + 1)
  )
  shallow <- whole$height - max(vapply(peaks, `[[`, 0, "height")) < 25
  if (!inside && diffuse && shallow) {
    return(escape_probability(shape, joint, epsilon, inside))
  }
  estimate <- flow_probability(flat, peaks, joint[shape > 0], epsilon)
  if (estimate$se > 0.06 && shallow && estimate$log > -30) {
    second <- escape_probability(shape, joint, epsilon, inside)
    # Importance sampling that struggles errs low, whatever its standard error.
    if (second$se < max(0.3, estimate$se)) {
      return(second)
    }
  }
  estimate
}

#' Splitting, run again with more particles if a small run is too rough
#' @noRd
escape_probability <- function(shape, joint, epsilon, inside) {
  law <- list(shape = shape, joint = joint, direction = if (inside) -1 else 1)
  move <- function(particles, level, keep) {
    context <- core_context("Following rare chains")
    .Call(
      C_escape_move,
      law,
      particles,
      keep,
      level,
      draw_seed(),
      context
    )
  }
  run <- function(n) {
    empty <- list(
      state = matrix(0, length(shape), n),
      score = numeric(n),
      accepted = numeric(n)
    )
    split_levels(move(empty, -2, 0), move, law$direction * epsilon)
  }
  pilot <- run(2000)
  if (pilot$se < 0.07) {
    pilot
  } else {
    run(min(ceiling(2000 * (pilot$se / 0.06)^2), 1e6 %/% length(shape)))
  }
}
