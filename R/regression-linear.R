# The linear model. Rotated by its QR decomposition, it is a few normal means,
# the `effects`, which the g-prior shrinks by one factor.

with_linear_posterior <- function(fit, frame, y) {
  widths <- vapply(
    frame[-1],
    function(column) {
      if (is.numeric(column)) NCOL(column) else length(unique(column))
    },
    0
  )
  if (sum(widths) > 2000) {
    abort(
      "limit",
      "A model may have at most 2,000 coefficients, and ",
      quoted(names(which.max(widths))),
      " alone makes ",
      format_count(max(widths)),
      ".",
      hint = "If it holds numbers that were read as text, convert it."
    )
  }
  design <- stats::model.matrix(fit$terms, frame)
  p <- ncol(design)
  if (p == 0 || fit$n < p + is.null(fit$sigma)) {
    abort(
      "input",
      "The data have ",
      count_of(fit$n, "row"),
      " for ",
      count_of(p, "coefficient"),
      ", which leaves nothing to estimate from."
    )
  }
  factor <- triangle_of(design, y, names(frame)[1])
  own <- seq_len(p)
  collinear <- which(diag(factor)[own] <= 1e-7 * sqrt(colSums(factor^2))[own])
  if (length(collinear) > 0) {
    abort_collinear(colnames(design)[collinear[1]])
  }
  fit[c("factor", "contrasts", "assign")] <- list(
    factor,
    attr(design, "contrasts"),
    attr(design, "assign")
  )
  effects <- factor[own, p + 1]
  inverse <- backsolve(factor, diag(p), p)
  solution <- function(effects) {
    stats::setNames(backsolve(factor, effects, p), colnames(design))
  }
  residual <- factor[p + 1, p + 1]^2
  noise <- noise_level(fit, residual, fit$n - p)
  fit$least_squares <- list(
    center = solution(effects),
    root = inverse * noise$sd,
    noise = noise$sd,
    df = noise$df
  )
  flat <- fit$assign == 0 | fit$prior$g == Inf
  kept <- ifelse(flat, 1, 1 / (1 + 1 / fit$prior$g))
  fit <- with_t_posterior(
    fit,
    solution(kept * effects),
    inverse * rep(sqrt(kept), each = p),
    residual + sum((1 - kept) * effects^2),
    fit$n - sum(flat)
  )
  offset <- stats::model.offset(frame)
  fit$predictions <- c(design %*% fit$center) +
    if (is.null(offset)) 0 else offset
  fit$labels <- frame_labels(frame)
  fit
}

frame_labels <- function(frame) if (.row_names_info(frame) > 0) row.names(frame)

#' The radius, in fitted values, of the F ellipsoid of a t law
#' @noRd
ellipsoid_radius <- function(law, level) {
  p <- length(law$center)
  law$noise * sqrt(p * stats::qf(level, p, law$df))
}

# Shrinkage only makes the posterior's own ellipsoid smaller than this.
#' @export
credible_region.credconf_linear <- function(fit, claim, metric) {
  own <- seq_along(fit$center)
  new_ball(
    fit$center,
    ellipsoid_radius(fit, claim$level),
    check_metric(metric, "fitted"),
    claim,
    fit$factor[own, own, drop = FALSE]
  )
}

#' @export
core_region.credconf_linear <- function(fit, credible, ...) {
  check_dots_empty(...)
  list(
    radius = ellipsoid_radius(fit$least_squares, credible$claim$level) +
      distance_from_center(fit$least_squares$center, credible),
    assumes = regression_assumptions(fit)
  )
}

#' @export
test_null.credconf_linear <- function(fit, null, ...) {
  check_dots_empty(...)
  labels <- names(fit$center)
  term <- c("(Intercept)", attr(fit$terms, "term.labels"))[fit$assign + 1]
  if (!is.null(null)) {
    select_by_name(label_text(null), unique(c(labels, term)), "null")
  }
  tested <- if (is.null(null)) {
    fit$assign > 0
  } else {
    labels %in% null | term %in% null
  }
  if (!any(tested)) {
    abort("input", "`null` must name at least one coefficient.")
  }
  p <- length(labels)
  residual <- fit$factor[p + 1, p + 1]^2
  explained <- sum(
    qr.resid(
      qr(fit$factor[, which(!tested), drop = FALSE]),
      replace(fit$factor[, p + 1], p + 1, 0)
    )^2
  )
  g <- if (fit$prior$g < Inf) fit$prior$g else fit$n
  gain <- if (is.null(fit$sigma)) {
    (fit$n - sum(!tested)) /
      2 *
      log1p(g * explained / ((1 + g) * residual + explained))
  } else {
    g / (1 + g) * explained / (2 * fit$sigma^2)
  }
  if (is.na(gain)) {
    abort(
      "input",
      "The null fits the data exactly, which leaves nothing to test."
    )
  }
  new_test(
    fit,
    paste(toString(labels[tested], width = 60), "= 0"),
    sum(tested) / 2 * log1p(g) - gain,
    regression_assumptions(fit)
  )
}
