#' Linear regression, and curves
#'
#' Fits a linear model under a conjugate prior, or a curve under a Gaussian
#' series prior (Examples B.11--12 of Kleijn, 2021). The errors are independent
#' and normal, with one variance. All results are conditional on the design, so
#' they hold whether it was fixed or random.
#'
#' @section Linear models:
#' Under `g_prior()` the coefficients are normal about 0, with \eqn{g} times the
#' covariance of their least squares estimate. The intercept has a flat prior,
#' as has \eqn{\log \sigma}{log(sigma)}. The default is the flat limit, whose
#' credible intervals are the t intervals of [lm()].
#'
#' Confidence intervals contain the t intervals, and [confidence_set()] contains
#' the F ellipsoid. Its distance is the Euclidean one between fitted values.
#' `of = "mean"`, with a data frame as `at`, gives the regression function
#' there.
#'
#' For [bayes_test()], `null` names the coefficients or terms that are 0; `NULL`
#' means all but the intercept. The alternative gives those a g-prior, with
#' \eqn{g = n} if the fit's is flat.
#'
#' @section Curves:
#' Under `series_prior()` the one predictor is scaled to \eqn{[0, 1]}. The curve
#' is a flat constant, a quadratic, and cosines whose \eqn{k}-th coefficient has
#' the variance \eqn{\tau^2 \sigma^2 k^{-1 - 2 s}}{tau^2 sigma^2 k^(-1 - 2 s)}.
#' The scale \eqn{\tau}{tau}, and the smoothness \eqn{s} if you give several,
#' are those of the largest marginal likelihood on a fixed grid.
#'
#' The parameter is the curve at the design points. Its pointwise intervals are
#' credible only. [confidence_set()] covers any curve, however rough, but needs
#' the true `sigma`. It bounds the error of each prior on the grid by its
#' unbiased risk estimate, as in [fit_sparse_means()], and keeps the smallest
#' ball.
#'
#' @param formula A formula, as for [lm()]. Rows with missing values, or with
#'   empty text, are counted and left out.
#' @param data A data frame, or `NULL` for the formula's environment.
#' @param prior From `g_prior()` or `series_prior()`.
#' @param sigma A positive number: the known standard deviation of the errors.
#'   Or `NULL`.
#' @param g A positive number, or `Inf`.
#' @param smoothness A numeric vector of numbers from 0.25 to 5.
#' @param n_terms A whole number from 3 to 1,000: the size of the basis.
#' @return A list of class `credconf_regression` and `credconf_fit`, which also
#'   has a [predict()][predict.credconf_regression] method. A model may have
#'   2,000 coefficients.
#' @inherit credconf-package references
#' @examples
#' fit <- fit_regression(mpg ~ wt + factor(cyl), mtcars, g_prior(32))
#' confint(fit)
#' bayes_test(fit, "factor(cyl)")
#'
#' curve <- fit_regression(eruptions ~ waiting, faithful, series_prior())
#' curve
#' plot(curve)
#' @export
fit_regression <- function(
  formula,
  data = NULL,
  prior = g_prior(),
  sigma = NULL
) {
  check_class(
    prior,
    "prior",
    "credconf_regression_prior",
    "made by `g_prior()` or `series_prior()`"
  )
  sigma <- if (!is.null(sigma)) check_positive(sigma, "sigma")
  frame <- regression_frame(formula, data)
  is_curve <- prior$family == "series"
  fit <- new_fit(
    c(
      if (is_curve) "credconf_curve" else "credconf_linear",
      "credconf_regression"
    ),
    if (is_curve) "regression curve" else "linear regression",
    terms = attr(frame, "terms"),
    levels = stats::.getXlevels(attr(frame, "terms"), frame),
    n = nrow(frame),
    n_missing = attr(frame, "n_missing"),
    prior = prior,
    sigma = sigma,
    seed = summary_seed
  )
  # A fit should not hold on to the frame of the function that made it.
  environment(fit$terms) <- needed_environment(fit$terms, names(data))
  y <- frame[[1]]
  offset <- stats::model.offset(frame)
  if (is_curve) {
    with_curve(fit, frame, as.double(y))
  } else {
    with_linear_posterior(
      fit,
      frame,
      as.double(if (is.null(offset)) y else y - offset)
    )
  }
}

#' @rdname fit_regression
#' @export
g_prior <- function(g = Inf) {
  new_prior("regression_prior", "g", g = check_number(g, "g", 1e-300, Inf))
}

#' @rdname fit_regression
#' @export
series_prior <- function(smoothness = c(1, 2, 3), n_terms = 50) {
  smoothness <- vapply(
    as_numbers(smoothness, "smoothness"),
    check_number,
    0,
    "smoothness",
    0.25,
    5
  )
  check_number(length(smoothness), "length(smoothness)", 1, 20)
  new_prior(
    "regression_prior",
    "series",
    smoothness = unname(smoothness),
    n_terms = check_number(n_terms, "n_terms", 3, 1000, whole = TRUE)
  )
}

#' @export
format.credconf_regression_prior <- function(x, ...) {
  if (x$family == "series") {
    paste("Gaussian series of", x$n_terms, "terms")
  } else if (x$g == Inf) {
    "flat"
  } else {
    paste("g-prior, g =", format(x$g))
  }
}

#' The formula's top environment, with the constants and functions it finds
#' below that
#' @noRd
needed_environment <- function(terms, columns) {
  from <- environment(terms)
  top <- topenv(from)
  names <- setdiff(all.names(attr(terms, "predvars")), columns)
  found <- mget(names, from, ifnotfound = list(NULL), inherits = TRUE)
  is_local <- !vapply(
    names,
    function(name) identical(found[[name]], get0(name, top)),
    NA
  )
  if (any(is_local)) list2env(found[is_local], parent = top) else top
}

#' @return A model frame without missing values, with their count as an
#'   attribute.
#' @noRd
regression_frame <- function(formula, data) {
  if (!inherits(formula, "formula") || length(formula) != 3) {
    abort_argument(
      formula,
      "formula",
      "a formula with a response, such as `y ~ x`"
    )
  }
  leave_out <- function(frame) {
    for (name in names(frame)[-1][vapply(frame[-1], is.character, NA)]) {
      frame[[name]] <- as_text_predictor(frame[[name]], name)
    }
    if (anyNA(frame)) stats::na.omit(frame) else frame
  }
  frame <- as_input_error(stats::model.frame(
    formula,
    data,
    na.action = leave_out,
    drop.unused.levels = TRUE
  ))
  if (is.logical(frame[[1]])) {
    frame[[1]] <- as.double(frame[[1]])
  }
  as_numbers(frame[[1]], names(frame)[1])
  if (nrow(frame) < 2) {
    abort(
      "input",
      "The data must have at least two rows without missing values."
    )
  }
  for (name in names(frame)[-1]) {
    if (!is.numeric(frame[[name]]) && length(unique(frame[[name]])) < 2) {
      abort_collinear(name)
    }
  }
  structure(frame, n_missing = length(attr(frame, "na.action")))
}

#' A blank cell is missing, and numbers read as text are no categories
#' @noRd
as_text_predictor <- function(text, name) {
  values <- unique(text)
  known <- setdiff(values, c("", NA))
  check_read_as_text(known, name, whole = TRUE)
  check_lookalikes(known)
  if ("" %in% values) replace(text, text == "", NA) else text
}

#' Give an error of R's modelling functions our class
#' @noRd
as_input_error <- function(code) {
  tryCatch(code, error = function(error) {
    abort("input", conditionMessage(error))
  })
}

abort_collinear <- function(name) {
  abort(
    "input",
    "The predictor ",
    quoted(name),
    " is constant, or a combination of earlier ones.",
    hint = "Leave it out of the formula."
  )
}

#' The triangular factor of `cbind(design, y)`
#' @noRd
triangle_of <- function(design, y, response) {
  factor <- .Call(C_triangle, design, y, core_context("Solving"))
  if (!all(is.finite(factor))) {
    columns <- cbind(design, y)
    name <- c(colnames(design), response)[which.max(
      colSums(!is.finite(factor)) > 0
    )]
    values <- columns[, which.max(colSums(!is.finite(factor)) > 0)]
    check_elements(
      unname(values),
      !(abs(values) < 1e150),
      name,
      "finite, and below 1e150 in size"
    )
  }
  factor
}

#' Add the posterior: `center`, plus `root` times a t vector on `df` degrees of
#' freedom
#' @param root Numeric matrix, for errors of variance 1.
#' @param scatter Number: the posterior sum of squares.
#' @noRd
with_t_posterior <- function(fit, center, root, scatter, df) {
  noise <- noise_level(fit, scatter, df)
  fit[c("center", "root", "noise", "df")] <- list(
    center,
    root * noise$sd,
    noise$sd,
    noise$df
  )
  fit
}

noise_level <- function(fit, scatter, df) {
  if (is.null(fit$sigma)) {
    list(sd = sqrt(scatter / df), df = df)
  } else {
    list(sd = fit$sigma, df = Inf)
  }
}

#' @export
nobs.credconf_regression <- function(object, ...) object$n

#' @export
fit_fields.credconf_regression <- function(fit, detail) {
  c(
    Formula = deparse1(stats::formula(fit$terms)),
    Data = paste0(
      count_of(fit$n, "row"),
      format_left_out(c(missing = fit$n_missing))
    ),
    Prior = paste0(
      format(fit$prior),
      if (!is.null(fit$smoothness)) {
        paste0(
          "; smoothness ",
          fit$smoothness,
          ", ",
          format_number(fit$effective_terms),
          " effective"
        )
      }
    ),
    Noise = paste(
      format_number(fit$noise),
      if (is.null(fit$sigma)) "(estimated)" else "(given)"
    )
  )
}

#' @export
fit_figures.credconf_regression <- function(fit) {
  list(n_missing = fit$n_missing, sigma = fit$noise)
}

#' @export
ranking.credconf_regression <- function(fit) {
  score <- if (is.null(fit$fitted)) {
    fit$center / (sqrt(rowSums(fit$root^2)) + 1e-300)
  } else {
    fit$fitted
  }
  list(
    score = unname(score),
    name = if (is.null(fit$fitted)) "t statistic" else "value",
    size = if (is.null(fit$fitted)) "t statistic" else "absolute value"
  )
}
