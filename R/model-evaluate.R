# Calls to a user's model. Samplers work on *free* points, whose coordinates
# range over the whole line: logs and log odds of the bounded parameters. Points
# of either kind are the columns of a matrix.

bounded_rows <- function(model) {
  which(is.finite(model$lower) | is.finite(model$upper))
}

to_bounded <- function(model, points) {
  for (j in bounded_rows(model)) {
    lower <- model$lower[j]
    upper <- model$upper[j]
    points[j, ] <- if (upper == Inf) {
      lower + exp(points[j, ])
    } else if (lower == -Inf) {
      upper - exp(-points[j, ])
    } else {
      pmin(lower + (upper - lower) * stats::plogis(points[j, ]), upper)
    }
  }
  points
}

to_free <- function(model, theta) {
  gap <- function(distance) {
    if (distance[1] == Inf) 0 else log(pmax(distance, 1e-300))
  }
  for (j in bounded_rows(model)) {
    theta[j, ] <- gap(theta[j, ] - model$lower[j]) -
      gap(model$upper[j] - theta[j, ])
  }
  theta
}

log_jacobian <- function(model, points) {
  total <- numeric(ncol(points))
  for (j in bounded_rows(model)) {
    width <- model$upper[j] - model$lower[j]
    total <- total +
      if (width < Inf) {
        log(width) + stats::dlogis(points[j, ], log = TRUE)
      } else if (model$upper[j] == Inf) {
        points[j, ]
      } else {
        -points[j, ]
      }
  }
  total
}

format_point <- function(model, theta) {
  toString(
    paste(model$names, "=", vapply(theta, format, "", digits = 6)),
    width = 200
  )
}

#' Call one of the model's log densities at each column of `theta`
#' @param which String: "log_prior" or "log_likelihood".
#' @param ... For the likelihood, `data`.
#' @noRd
model_values <- function(model, which, theta, ...) {
  if (ncol(theta) == 0) {
    return(double())
  }
  frame <- list2env(c(model[which], list(...)), parent = emptyenv())
  call <- as.call(lapply(c(which, "theta", ...names()), as.name))
  if (model$vectorised) {
    frame$theta <- `colnames<-`(t(theta), model$names)
    values <- eval(call, frame)
    fits <- is.numeric(values) && length(values) == ncol(theta)
    wrong <- if (fits) which(is.na(values) | values == Inf) else 1
    problem <- if (length(wrong) > 0) {
      list(if (fits) values[[wrong[1]]] else values, wrong[1])
    }
  } else {
    values <- .Call(C_each_point, call, frame, theta, model$names)
    problem <- attr(values, "problem")
  }
  if (!is.null(problem)) {
    abort_value(model, which, problem[[1]], theta[, problem[[2]]])
  }
  as.double(values)
}

abort_value <- function(model, which, value, theta) {
  abort(
    "model",
    "`",
    which,
    "` must give one number or -Inf for each `theta`, but gave ",
    describe(value),
    " at ",
    format_point(model, theta),
    ".",
    hint = if (length(value) > 1) {
      "Did you forget `sum()`?"
    } else {
      "If that point is not allowed, set `lower` and `upper`."
    }
  )
}

#' Which columns lie strictly within the bounds, where densities are defined
#' @noRd
is_interior <- function(model, theta) {
  column_sums(theta > model$lower & theta < model$upper, model$lower) ==
    nrow(theta)
}

#' `values(columns)` where `wanted` holds, and -Inf elsewhere
#' @noRd
values_where <- function(wanted, theta, values) {
  if (all(wanted)) {
    values(theta)
  } else {
    replace(
      rep(-Inf, ncol(theta)),
      wanted,
      values(theta[, wanted, drop = FALSE])
    )
  }
}

free_log_prior <- function(model, points, theta = to_bounded(model, points)) {
  values_where(is_interior(model, theta), theta, function(theta) {
    model_values(model, "log_prior", theta)
  }) +
    log_jacobian(model, points)
}

#' A function that gives both log densities of free points
#' @param log_likelihood Function of bounded points, called only where the prior
#'   is positive.
#' @noRd
new_target <- function(model, log_likelihood) {
  report <- progress_reporter("Evaluating the model", parent.frame())
  function(points) {
    report(NA)
    theta <- to_bounded(model, points)
    log_prior <- free_log_prior(model, points, theta)
    list(
      log_prior = log_prior,
      log_likelihood = values_where(log_prior > -Inf, theta, log_likelihood)
    )
  }
}

likelihood_of <- function(model, data) {
  function(theta) model_values(model, "log_likelihood", theta, data = data)
}

#' @return Numeric matrix of `n` free points.
#' @noRd
prior_points <- function(model, n) {
  theta <- as_model_draws(model$sample_prior(n), model, "sample_prior(n)")
  if (nrow(theta) != n) {
    abort(
      "model",
      "`sample_prior(",
      format_count(n),
      ")` must give that many rows, not ",
      format_count(nrow(theta)),
      "."
    )
  }
  to_free(model, t(unname(theta)))
}
