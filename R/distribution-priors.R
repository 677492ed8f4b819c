#' Priors on a distribution
#'
#' The `prior` argument of [fit_distribution()]. Both are tailfree, and both
#' have the base distribution \eqn{G} as their mean.
#'
#' * `dirichlet_process()`: the probabilities of the cells \eqn{A} of any
#'   partition are Dirichlet with the shapes \eqn{M G(A)}. The concentration
#'   \eqn{M} counts as that many observations. Its draws are discrete.
#' * `polya_tree()`: the line is halved at the median of \eqn{G}, and so on,
#'   `depth` times. A split at level \eqn{m} is Beta with both shapes
#'   \eqn{M m^2}, and within the last cells the distribution follows \eqn{G},
#'   which must be continuous. Its draws have densities.
#'
#' @param concentration A number from 1e-12 to 1e6.
#' @param base A distribution function, such as `pgamma` or your own, or the
#'   name of one, such as `"gamma"`. It is cut down to the fit's `support`.
#'   `NULL` means uniform on a bounded `support`, and otherwise normal with the
#'   sample's mean and standard deviation. A function of your own is stored in
#'   the fit.
#' @param ... The parameters of `base`.
#' @param depth A whole number from 1 to 16. `NULL` gives about
#'   \eqn{2 \sqrt{n}}{2 sqrt(n)} last cells for \eqn{n} observations.
#' @return A list of class `credconf_process`.
#' @examples
#' fit_distribution(precip, dirichlet_process(10, "gamma", shape = 5, scale = 7))
#' plot(fit_distribution(faithful$waiting, polya_tree()), type = "density")
#' @export
dirichlet_process <- function(concentration = 1, base = NULL, ...) {
  new_process(
    "dirichlet_process",
    concentration,
    base,
    list(...),
    parent.frame()
  )
}

#' @rdname dirichlet_process
#' @export
polya_tree <- function(concentration = 1, base = NULL, ..., depth = NULL) {
  prior <- new_process(
    "polya_tree",
    concentration,
    base,
    list(...),
    parent.frame()
  )
  if (!is.null(depth)) {
    prior$depth <- check_number(depth, "depth", 1, 16, whole = TRUE)
  }
  prior
}

new_process <- function(family, concentration, base, parameters, frame) {
  if (is.null(base) && length(parameters) > 0) {
    abort(
      "input",
      "Further arguments are the parameters of `base`, which is missing."
    )
  }
  new_prior(
    "process",
    family,
    concentration = check_number(concentration, "concentration", 1e-12, 1e6),
    base = if (!is.null(base)) as_distribution(base, parameters, "base", frame)
  )
}

#' @param x Sorted numeric vector: the sample.
#' @noRd
default_base <- function(x, support) {
  if (all(is.finite(support))) {
    return(as_distribution(
      "unif",
      list(min = support[1], max = support[2]),
      "base"
    ))
  }
  unit <- max(abs(x[c(1, length(x))]))
  unit <- if (unit > 0) unit else 1
  spread <- if (x[1] < x[length(x)]) stats::sd(x / unit) else 1
  as_distribution("norm", list(mean = mean(x), sd = unit * spread), "base")
}

#' @export
format.credconf_process <- function(x, ...) {
  paste0(
    if (x$family == "polya_tree") "Polya tree" else "Dirichlet process",
    if (!is.null(x$depth)) paste(" of depth", x$depth),
    ", concentration ",
    format(x$concentration),
    ", base ",
    if (is.null(x$base)) "set by the data" else x$base$label
  )
}
