#' Testing power over a convex hull
#'
#' `testing_power()` gives (1.4) of Kleijn and Zhao (2019),
#' \deqn{\pi(r) = \sup_P \sup_Q \sum p_0 (p / q)^r,}{pi(r) = sup sum(p0 (p / q)^r),}
#' where \eqn{P} runs over all mixtures of `far`, \eqn{Q} over `near`, and
#' \eqn{r} is `order`. If it is below 1 at some order, the posterior leaves
#' `far` under any prior that gives `near` some mass (their Theorem 1.3).
#'
#' `minimax_test()` is Proposition B.7 of Kleijn (2021). It finds the mixtures
#' of `near` and of `far` that are closest in Hellinger distance \eqn{H}. Their
#' likelihood ratio test errs with probability at most
#' \eqn{(1 - H^2)^n \le \exp(-n H^2)}{(1 - H^2)^n <= exp(-n H^2)}, under every
#' mixture of either.
#'
#' Points where \eqn{p_0}{p0} or \eqn{p} is 0 add nothing. At order 0 the power
#' is the probability of the support of `far`. At other orders it is infinite if
#' \eqn{q = 0} where both are positive, as the theorem then does not apply.
#'
#' The suprema are concave problems. The values reported come from their duals,
#' so they are upper bounds, and within about 1e-6 of the supremum.
#'
#' @param truth One distribution, as for [divergence()].
#' @param near,far One or several distributions, likewise.
#' @param order A numeric vector of numbers from 0 to 1, or `NULL` for the best.
#' @param n A numeric vector of sample sizes, each at most 1e9.
#' @return A [table][print.credconf_table].
#'   * `testing_power()` has `order` and `power`. Its `coef()` gives the weights
#'     of the hardest mixture of `far`, at the order of least power.
#'   * `minimax_test()` has `n`, the `bound` on either error, and the
#'     `exponential` bound. For discrete distributions, its `coef()` scores each
#'     outcome, and the test rejects `near` if the sample's scores sum to more
#'     than 0. For densities, it gives the weights of the two mixtures.
#' @inherit fit_finite references
#' @seealso `vignette("concentration")`
#' @examples
#' fair <- c(heads = 0.5, tails = 0.5)
#' testing_power(fair, rbind(c(0.7, 0.3), c(0.9, 0.1)))
#'
#' # Two alternatives on either side mix to the truth, so they need a test each.
#' testing_power(fair, rbind(c(0.7, 0.3), c(0.3, 0.7)))
#'
#' test <- minimax_test(fair, rbind(c(0.7, 0.3), c(0.9, 0.1)), n = c(50, 200))
#' test
#' coef(test)
#' @export
testing_power <- function(truth, far, near = truth, order = NULL) {
  orders <- if (!is.null(order)) as_grid(order, "order", 0, 1)
  cells <- shared_cells(list(
    truth = as_truth(truth),
    far = as_laws(far, "far"),
    near = as_laws(near, "near")
  ))
  power_at <- hull_power(cells$truth, cells$far, cells$near)
  if (is.null(orders)) {
    orders <- best_order(function(order) power_at(order)$log)$order
  }
  found <- lapply(orders, power_at)
  log_power <- vapply(found, `[[`, 0, "log")
  new_table(
    data.frame(order = orders, power = exp(log_power)),
    "testing power",
    c(
      Against = paste(
        "all mixtures of",
        count_of(ncol(cells$far), "alternative")
      ),
      Meaning = if (min(log_power) < -1e-9) {
        "below 1, so the posterior leaves them if the prior gives `near` mass"
      } else {
        "not below 1, so no single test parts them from `near`"
      }
    ),
    "power",
    list(xlab = "Order", ylab = "Power", log = ""),
    stats::setNames(found[[which.min(log_power)]]$weight, colnames(cells$far))
  )
}

#' The least value of a convex function on [0, 1], which may jump at 0
#' @return List of the `order` and the `value`.
#' @noRd
best_order <- function(f) {
  orders <- c(
    0,
    stats::optimize(
      function(x) max(min(f(x), 1e300), -1e300),
      0:1,
      tol = 1e-5
    )$minimum,
    1
  )
  values <- vapply(orders, f, 0)
  best <- which.max(values <= min(values) + 1e-12)
  list(order = orders[best], value = values[best])
}

#' Maximise a concave function of the weights of one or two mixtures
#'
#' The function is scaled so that the log of a common factor in one mixture's
#' weights adds to it. Less the sum of the weights, it then peaks where each
#' mixture's weights sum to 1, and needs no constraint but their sign.
#' @param evaluate Function of the weights that gives a list of the `value` and
#'   its `gradient`.
#' @param start Numeric vector of weights.
#' @noRd
best_weights <- function(evaluate, start) {
  last <- NULL
  loss <- function(weight) {
    last <<- evaluate(pmax(weight, 1e-14))
    sum(weight) - last$value
  }
  pmax(
    stats::optim(
      start,
      loss,
      function(weight) 1 - last$gradient,
      method = "L-BFGS-B",
      lower = 1e-14,
      control = list(factr = 1, maxit = 1000, lmm = 15)
    )$par,
    1e-14
  )
}

#' @param truth,far,near Numeric matrices of log probabilities.
#' @return Function of the order that gives a list of the power's `log`, and
#'   the `weight` of each of `far`.
#' @noRd
hull_power <- function(truth, far, near) {
  largest <- row_max(far)
  used <- truth > -Inf & largest > -Inf
  shape <- exp(far - largest)[used, , drop = FALSE]
  log_ratio <- (largest - near)[used, , drop = FALSE]
  truth <- truth[used]
  even <- rep(1 / ncol(far), ncol(far))
  function(order) {
    if (order == 0 || !any(used)) {
      return(list(log = log_sum_exp(c(-Inf, truth)), weight = even))
    }
    if (max(log_ratio) == Inf) {
      return(list(log = Inf, weight = even))
    }
    log_scale <- t(truth + order * log_ratio)
    if (length(even) == 1) {
      return(list(log = max(row_log_sums(log_scale)), weight = 1))
    }
    top <- row_max(log_scale)
    hardest_mixture(exp(log_scale - top), top, shape, order)
  }
}

#' Maximise over the rows of `scale`, each times `exp(top)`, and over mixtures
#'
#' By Jensen's inequality, no mixture beats a given one by more than its largest
#' relative slope to the power `order`. So each solution bounds all the rows, and
#' most are never solved.
#' @param shape Numeric matrix with a column for each alternative.
#' @noRd
hardest_mixture <- function(scale, top, shape, order) {
  bound <- rep(Inf, length(top))
  weights <- list()
  while (is.null(weights[which.max(bound)][[1]])) {
    row <- which.max(bound)
    weight <- best_weights(
      function(weight) {
        mixture <- drop(shape %*% weight)
        terms <- scale[row, ] * mixture^order
        list(
          value = log(sum(terms)) / order,
          gradient = drop((terms / mixture) %*% shape) / sum(terms)
        )
      },
      rep(1 / ncol(shape), ncol(shape))
    )
    weights[[row]] <- weight <- weight / sum(weight)
    slope <- scale %*% (drop(shape %*% weight)^(order - 1) * shape)
    bound <- pmin(
      bound,
      top +
        (1 - order) * log(drop(slope %*% weight)) +
        order * log(row_max(slope))
    )
  }
  list(log = max(bound), weight = zapsmall(weights[[which.max(bound)]], 10))
}

#' @rdname testing_power
#' @export
minimax_test <- function(near, far, n) {
  n <- as_sizes(n)
  laws <- list(near = as_laws(near, "near"), far = as_laws(far, "far"))
  p <- lapply(shared_cells(laws), exp)
  side <- rep(1:2, c(ncol(p$near), ncol(p$far)))
  evaluate <- function(weight) {
    null <- drop(p$near %*% weight[side == 1])
    other <- drop(p$far %*% weight[side == 2])
    shared <- null > 0 & other > 0
    root <- ifelse(shared, sqrt(other) / sqrt(null), 0)
    slope <- c(root %*% p$near, ifelse(shared, 1 / root, 0) %*% p$far)
    affinity <- sum(root * null) + 1e-300
    score <- ifelse(null + other > 0, log(other) - log(null), 0)
    list(
      value = 2 * log(affinity),
      gradient = slope / affinity,
      slope = slope,
      score = score
    )
  }
  weight <- best_weights(evaluate, 1 / tabulate(side)[side])
  weight <- weight / rowsum(weight, side)[side]
  best <- evaluate(weight)
  # Where both mixtures all but lack an outcome, these steps settle their ratio.
  for (step in 1:500) {
    if (max(best$gradient) < 1 + 1e-9) {
      break
    }
    weight <- pmax(weight * best$gradient, 1e-300)
    best <- evaluate(weight)
  }
  # By Markov's inequality for the root of the likelihood ratio, whatever the search found.
  affinity <- min(1, max(best$slope))
  new_table(
    data.frame(n, bound = affinity^n, exponential = exp(-n * (1 - affinity))),
    "minimax test",
    c(
      Distance = paste(
        format_number(sqrt(1 - affinity)),
        "in Hellinger distance, between the closest mixtures"
      ),
      Bounds = "on either error, under every mixture"
    ),
    c(Bound = "bound", Exponential = "exponential"),
    list(xlab = "Sample size", ylab = "Probability of error", log = "y"),
    if (is.matrix(laws$near)) {
      best$score
    } else {
      stats::setNames(
        zapsmall(weight, 10),
        paste(names(laws)[side], unlist(lapply(laws, names)))
      )
    }
  )
}
