# A curve under Gaussian series priors. Rotated by the eigenvectors of a prior's
# covariance at the design points, the data are n normal means, each shrunk by a
# factor that is fixed in advance. All but the first few factors are 0.

curve_scales <- 10^seq(-3, 7, by = 0.25)

#' @return Numeric matrix with a row for each of `x`, which is `NA` outside the
#'   data.
#' @noRd
series_basis <- function(fit, x) {
  t <- (x - fit$range[1]) / diff(fit$range)
  t[t < 0 | t > 1] <- NA
  basis <- matrix(1, length(t), fit$prior$n_terms)
  basis[, 2:3] <- c(2 * t - 1, (2 * t - 1)^2)
  twice <- 2 * cospi(t)
  before <- 1
  current <- twice / 2
  for (column in seq_len(fit$prior$n_terms - 3) + 3) {
    basis[, column] <- current
    following <- twice * current - before
    before <- current
    current <- following
  }
  basis
}

with_curve <- function(fit, frame, y) {
  if (
    ncol(frame) != 2 ||
      NCOL(frame[[2]]) != 1 ||
      !is.null(stats::model.offset(frame))
  ) {
    abort("input", "A curve takes one predictor, as in `y ~ x`.")
  }
  x <- unname(
    if (inherits(frame[[2]], c("Date", "POSIXct"))) {
      as.double(frame[[2]])
    } else {
      as_numbers(frame[[2]], names(frame)[2])
    }
  )
  check_elements(x, is.infinite(x), names(frame)[2], "finite")
  if (min(x) == max(x)) {
    abort_collinear(names(frame)[2])
  }
  check_cells(fit$prior$n_terms, fit$n, "terms")
  fit[c("x", "y", "range")] <- list(x, y, range(x))
  fit$labels <- frame_labels(frame)
  basis <- series_basis(fit, x)
  fit$factor <- triangle_of(basis, y, names(frame)[1])
  priors <- series_priors(fit)
  scatter <- vapply(priors, `[[`, 0, "scatter")
  misfit <- if (is.null(fit$sigma)) {
    (fit$n - 1) * log(scatter + 1e-300)
  } else {
    scatter / fit$sigma^2
  }
  best <- priors[[which.min(misfit + vapply(priors, `[[`, 0, "log_volume"))]]
  # The flat constant absorbs the mean of the other terms.
  lift <- rbind(
    -fit$factor[1, 2:fit$prior$n_terms] / fit$factor[1, 1],
    diag(fit$prior$n_terms - 1)
  ) %*%
    best$axes
  constant <- replace(numeric(fit$prior$n_terms), 1, 1 / fit$factor[1, 1])
  center <- constant *
    fit$factor[1, fit$prior$n_terms + 1] +
    drop(lift %*% (best$variance * best$singular * best$effects))
  root <- cbind(
    constant,
    lift * rep(sqrt(best$variance), each = nrow(lift)),
    deparse.level = 0
  )
  fit <- with_t_posterior(fit, center, root, best$scatter, fit$n - 1)
  fit[c("fitted", "smoothness", "shrinkage")] <- list(
    drop(basis %*% center),
    best$smoothness,
    c(1, best$kept)
  )
  fit$effective_terms <- sum(fit$shrinkage)
  fit
}

#' Each prior of the grid, with the constant projected out
#' @return List of lists: the rotated `effects`, the shares of them that are
#'   `kept`, and what the posterior and the marginal likelihood need.
#' @noRd
series_priors <- function(fit) {
  m <- fit$prior$n_terms
  own <- 2:m
  residual <- fit$factor[m + 1, m + 1]^2
  by_smoothness <- lapply(fit$prior$smoothness, function(smoothness) {
    sd <- c(1, 1, seq_len(m - 3))^(-0.5 - smoothness)
    parts <- svd(fit$factor[own, own] * rep(sd, each = m - 1))
    effects <- drop(crossprod(parts$u, fit$factor[own, m + 1]))
    axes <- sd * parts$v
    lapply(curve_scales, function(scale) {
      signal <- (scale * parts$d)^2
      list(
        smoothness = smoothness,
        rotation = parts$u,
        axes = axes,
        singular = parts$d,
        effects = effects,
        kept = signal / (1 + signal),
        variance = scale^2 / (1 + signal),
        residual = residual,
        scatter = residual + sum(effects^2 / (1 + signal)),
        log_volume = sum(log1p(signal))
      )
    })
  })
  do.call(c, by_smoothness)
}

#' @export
credible_region.credconf_curve <- function(fit, claim, metric) {
  # The many terms that are shrunk to almost nothing stand at their mean.
  large <- fit$shrinkage > 1e-3
  claim$draws <- summary_draws(1 - claim$level, 30 * sum(large))
  squares <- t_draws(claim$draws, sum(large), fit$df, fit$seed)^2
  distances <- fit$noise *
    sqrt(squares %*% fit$shrinkage[large] + sum(fit$shrinkage[!large]))
  new_ball(
    predict(fit),
    upper_draw(distances, 1 - claim$level),
    check_metric(metric, "euclidean"),
    claim,
    NULL
  )
}

# With k = 1 / (1 - 2 lambda), the mean of exp(lambda (error^2 - k risk
# estimate)) is the same for every value of a shrunk normal mean, and has a
# closed form.
#' @export
core_region.credconf_curve <- function(fit, credible, ...) {
  check_dots_empty(...)
  if (is.null(fit$sigma)) {
    abort(
      "unproved",
      "A rough curve looks like noise, so a confidence set needs the true `sigma`.",
      hint = "Give it in `fit_regression(sigma = )`, or use `credible_set()`."
    )
  }
  priors <- series_priors(fit)
  m <- fit$prior$n_terms
  log_share <- log(length(priors) / (1 - credible$claim$level))
  lambda <- min(1 / 4, sqrt(log_share / fit$n))
  k <- 1 / (1 - 2 * lambda)
  cgf <- function(a) {
    -log1p(-2 * lambda * (a^2 - k * (1 - a)^2)) / 2 - lambda * k * (2 * a - 1)
  }
  fitted <- drop(fit$factor[2:m, 1:m] %*% fit$center)
  radii <- vapply(
    priors,
    function(prior) {
      a <- c(1, prior$kept)
      risk <- (sum(((1 - prior$kept) * prior$effects)^2) + prior$residual) /
        fit$sigma^2 +
        2 * sum(a) -
        fit$n
      bound <- k *
        risk +
        (sum(cgf(a)) + (fit$n - m) * cgf(0) + log_share) / lambda
      if (bound < 0) {
        abort(
          "assumption",
          "The data vary less than `sigma` implies.",
          hint = "The ball needs the true `sigma`, not an upper bound."
        )
      }
      fit$sigma *
        sqrt(bound) +
        sqrt(sum((prior$rotation %*% (prior$kept * prior$effects) - fitted)^2))
    },
    0
  )
  list(radius = min(radii), assumes = regression_assumptions(fit))
}

#' @export
plot.credconf_curve <- function(x, level = 0.95, ...) {
  grid <- seq(x$range[1], x$range[2], length.out = 400)
  values <- linear_values(x, as.character(grid), function(rows) {
    series_basis(x, grid[rows])
  })
  limits <- credible_limits(values, seq_along(grid), 1 - check_level(level))
  shown <- unique(round(seq(1, x$n, length.out = 3000)))
  names <- names(attr(x$terms, "dataClasses"))
  new_canvas(
    list(
      xlim = x$range,
      ylim = range(limits, x$y[shown]),
      xlab = names[2],
      ylab = names[1],
      main = paste(format_level(level), "pointwise credible band")
    ),
    ...
  )
  graphics::points(x$x[shown], x$y[shown], pch = 20, cex = 0.6, col = "grey55")
  draw_ribbon(grid, limits, rowMeans(limits))
  invisible(x)
}
