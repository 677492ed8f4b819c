#' Priors on the number of signals
#'
#' The `size` argument of [fit_sparse_means()]. Below, \eqn{\pi(k)}{pi(k)} is
#' the prior probability of \eqn{k} signals among the \eqn{n} usable estimates:
#' those that are not missing and have a finite standard error.
#'
#' * `size_beta_binomial()`: each mean is a signal with probability \eqn{w}, and
#'   \eqn{w \sim \mathrm{Beta}(a, b)}{w ~ Beta(a, b)}. This is the fastest.
#' * `size_complexity()`:
#'   \eqn{\pi(k) \propto \exp(-a k \log(b n / k))}{pi(k) ~ exp(-a k log(b n / k))}.
#' * `size_custom()`: any \eqn{\pi}{pi}, with any number of humps and gaps.
#'
#' @param a,b Numbers from 1e-12 to 1e15; for `size_complexity()`, `b` is at
#'   least 1. For `size_beta_binomial()`, `b = NULL` means \eqn{n + 1}.
#' @param log_prob A numeric vector of \eqn{\log \pi(k)}{log pi(k)} for
#'   \eqn{k = 0, \ldots, n}{k = 0, ..., n}, or a vectorised function of \eqn{k}
#'   that gives it. It need not be normalised, and `-Inf` rules a size out.
#' @return A list of class `credconf_size`.
#' @examples
#' x <- c(0.3, -1.1, 2.4, 6, 0.1, -0.7)
#' inclusion(fit_sparse_means(x, size = size_beta_binomial(1, 1)))
#' inclusion(fit_sparse_means(x, size = size_complexity()))
#' inclusion(fit_sparse_means(x, size = size_custom(function(k) dpois(k, 2, log = TRUE))))
#' @export
size_beta_binomial <- function(a = 1, b = NULL) {
  new_prior(
    "size",
    "beta_binomial",
    a = check_shape(a, "a"),
    b = if (!is.null(b)) check_shape(b, "b")
  )
}

#' @rdname size_beta_binomial
#' @export
size_complexity <- function(a = 0.1, b = 3) {
  new_prior(
    "size",
    "complexity",
    a = check_shape(a, "a"),
    b = check_number(b, "b", 1, 1e15)
  )
}

#' @rdname size_beta_binomial
#' @export
size_custom <- function(log_prob) {
  new_prior(
    "size",
    "custom",
    log_prob = if (is.function(log_prob)) log_prob else check_log_prob(log_prob)
  )
}

check_shape <- function(x, arg) check_number(x, arg, 1e-12, 1e15)

check_log_prob <- function(log_prob) {
  log_prob <- unname(as_numbers(log_prob, "log_prob"))
  largest <- max(log_prob, -Inf)
  if (is.na(largest) || largest == Inf) {
    bad <- is.na(log_prob) | log_prob == Inf
    check_elements(log_prob, bad, "log_prob", "finite or -Inf")
  }
  if (largest == -Inf) {
    abort("input", "`log_prob` must allow at least one size.")
  }
  if (largest == 0) log_prob else log_prob - largest
}

#' Priors on the value of a signal
#'
#' The `slab` argument of [fit_sparse_means()]. Each is symmetric about 0, and
#' in the units of `x`. The defaults follow the median standard error \eqn{m},
#' so that a change of units changes nothing else.
#'
#' | Slab | Density, up to a constant | Default |
#' |---|---|---|
#' | `slab_laplace()` | `exp(-rate * abs(theta))` | `rate = 0.5 / m` |
#' | `slab_cauchy()` | `1 / (1 + (theta / scale)^2)` | `scale = m` |
#' | `slab_normal()` | `exp(-(theta / sd)^2 / 2)` | `sd = 3 * m` |
#'
#' The normal slab shrinks even the largest signals by a fixed share, which the
#' confidence sets must then make up for.
#'
#' @param rate,scale,sd A positive number, or `NULL` for the default. The
#'   slab's width must lie within a factor of 1e100 of every finite standard
#'   error.
#' @return A list of class `credconf_slab`.
#' @examples
#' x <- c(0.3, -1.1, 2.4, 20)
#' coef(fit_sparse_means(x, slab = slab_laplace(0.5)))
#' coef(fit_sparse_means(x, slab = slab_cauchy(1)))
#' coef(fit_sparse_means(x, slab = slab_normal(3)))
#' @export
slab_laplace <- function(rate = NULL) new_slab("laplace", rate)

#' @rdname slab_laplace
#' @export
slab_cauchy <- function(scale = NULL) new_slab("cauchy", scale)

#' @rdname slab_laplace
#' @export
slab_normal <- function(sd = NULL) new_slab("normal", sd)

# A slab's width is its parameter to the given `power`. `default` is the
# parameter for standard errors of 1, and `sd` the prior's for a width of 1.
slab_families <- list(
  laplace = list(
    label = "Laplace",
    arg = "rate",
    power = -1,
    default = 0.5,
    sd = sqrt(2)
  ),
  cauchy = list(
    label = "Cauchy",
    arg = "scale",
    power = 1,
    default = 1,
    sd = Inf
  ),
  normal = list(label = "normal", arg = "sd", power = 1, default = 3, sd = 1)
)

new_slab <- function(family, parameter) {
  if (!is.null(parameter)) {
    parameter <- check_positive(parameter, slab_families[[family]]$arg)
  }
  new_prior("slab", family, parameter = parameter)
}

slab_width <- function(slab) slab$parameter^slab_families[[slab$family]]$power

#' Fill in what a size prior leaves to the data
#' @param n_used,n Numbers: the usable estimates, and all of them.
#' @noRd
resolve_size <- function(size, n_used, n) {
  if (is.null(size)) {
    size <- size_beta_binomial()
  }
  check_class(
    size,
    "size",
    "credconf_size",
    "made by `size_beta_binomial()`, `size_complexity()` or `size_custom()`"
  )
  if (size$family == "beta_binomial" && is.null(size$b)) {
    size$b <- n_used + 1
  }
  if (is.function(size$log_prob)) {
    size$log_prob <- check_log_prob(size$log_prob(as.double(0:n_used)))
  }
  if (size$family == "custom" && length(size$log_prob) != n_used + 1) {
    abort(
      "input",
      "`log_prob` must give ",
      count_of(n_used + 1, "value"),
      ", for 0 to ",
      format_count(n_used),
      " signals, not ",
      format_count(length(size$log_prob)),
      ".",
      hint = if (n_used < n) {
        "Missing estimates and infinite standard errors do not count."
      }
    )
  }
  size
}

#' @param se Numeric vector: the standard errors of the usable estimates.
#' @noRd
resolve_slab <- function(slab, se) {
  if (is.null(slab)) {
    slab <- slab_laplace()
  }
  check_class(
    slab,
    "slab",
    "credconf_slab",
    "made by `slab_laplace()`, `slab_cauchy()` or `slab_normal()`"
  )
  if (is.null(slab$parameter)) {
    family <- slab_families[[slab$family]]
    slab$parameter <- family$default * stats::median(se)^family$power
  }
  slab
}

#' @return Numeric vector: the unnormalised log prior of sizes 0 to `n`.
#' @noRd
size_log_prior <- function(size, n) {
  k <- seq_len(n)
  switch(
    size$family,
    beta_binomial = c(
      0,
      cumsum(log((n + 1 - k) / k * (size$a + (k - 1)) / (size$b + (n - k))))
    ),
    complexity = c(0, -size$a * k * log(size$b * n / k)),
    custom = size$log_prob
  )
}

#' @export
format.credconf_size <- function(x, ...) {
  b <- if (is.null(x$b)) "n + 1" else format(x$b, scientific = 5)
  switch(
    x$family,
    beta_binomial = paste0("Beta(", format(x$a), ", ", b, ") weight"),
    complexity = paste0(
      "complexity prior on the size, a = ",
      format(x$a),
      ", b = ",
      b
    ),
    custom = "custom prior on the size"
  )
}

#' @export
format.credconf_slab <- function(x, ...) {
  family <- slab_families[[x$family]]
  paste0(
    family$label,
    " slab, ",
    family$arg,
    " ",
    if (is.null(x$parameter)) {
      "set by the standard errors"
    } else {
      format_number(x$parameter)
    }
  )
}
