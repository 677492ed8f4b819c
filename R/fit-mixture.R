#' A Dirichlet process mixture of normals
#'
#' Estimates a density, and its clusters, without fixing their number.
#'
#' @section Model and prior:
#' The data are standardised, and taken to come from a mixture of normals whose
#' mixing distribution has a Dirichlet process prior. Each variance is inverse
#' gamma with `shape` and `rate`. With `variance = "shared"` one serves all
#' components, and each mean is normal with the standard deviation `spread`
#' (Example 7.1 of Kleijn and Zhao, 2019). With `"own"`, that standard deviation
#' is `spread * sqrt(variance * shape / rate)`.
#'
#' Four chains alternate Gibbs steps with moves that split, merge and reshape
#' components. Those moves are tried on a few hundred points that summarise the
#' data, then accepted or rejected on all of the data, so the posterior is
#' exact. Only components that would explain under 1/2000 of an observation are
#' left out. Each sweep takes time of order \eqn{n}, which may be at most 2e6.
#'
#' The chains run again with more thinning, within a budget of some seconds,
#' until the number of clusters and the density at three points have
#' \eqn{\hat{R}}{R-hat} below 1.02 and an effective sample size above 400. The
#' fit prints both, and warns if they were not reached. Two things slow them: a
#' shared variance for data with heavy tails, and thousands of coarsely rounded
#' values, for which the model puts a narrow component on each.
#'
#' @section What is proved:
#' The fit has all the quantities, intervals, bands and tests of
#' [fit_distribution()], with the same proofs, so they hold even if the data are
#' not a normal mixture. Its summaries rest on 1,000 of its draws.
#'
#' Densities and clusters have no confidence sets, since no sample rules out a
#' narrow spike. `of = "density"` has credible intervals, and
#' `credible_set(metric = "hellinger")` gives a ball of densities for [covers()]
#' and [enlarge()] (Corollary 4.13 of Kleijn, 2021).
#'
#' @inheritParams fit_distribution
#' @param variance A string: `"own"` or `"shared"`.
#' @param concentration A number from 0.001 to 20.
#' @param shape,rate,spread Positive numbers, on the standardised scale. `shape`
#'   is at least 1.
#' @param n_draws A whole number from 400 to 1e5.
#' @param thin A whole number: the sweeps for each draw. `NULL` chooses it.
#' @return `fit_mixture()` gives a list of class `credconf_mixture`,
#'   `credconf_distribution` and `credconf_fit`.
#'
#'   `cluster_count()` gives the posterior of the number of clusters, as a named
#'   numeric vector. It counts every component with a member, so it exceeds the
#'   number of groups that you would see.
#'
#'   `cluster_partition()` gives each observation's cluster, as an integer
#'   vector. Of the partitions into intervals, it minimises the lower bound of
#'   Wade and Ghahramani (2018) on the expected variation of information.
#' @references Kleijn, B. J. K. (2021). Frequentist validity of Bayesian limits.
#' *The Annals of Statistics*, 49(1), 182--202. \doi{10.1214/20-AOS1952}
#'
#' Kleijn, B. J. K. and Zhao, Y. Y. (2019). Criteria for posterior consistency
#' and convergence at a rate. *Electronic Journal of Statistics*, 13(2),
#' 4709--4742. \doi{10.1214/19-EJS1633}
#'
#' Wade, S. and Ghahramani, Z. (2018). Bayesian cluster analysis: point
#' estimation and credible balls. *Bayesian Analysis*, 13(2), 559--626.
#' \doi{10.1214/17-BA1073}
#' @examples
#' fit <- fit_mixture(faithful$eruptions)
#' fit
#' round(cluster_count(fit), 2)
#' table(cluster_partition(fit))
#' plot(fit)
#' confidence_set(fit)
#' @export
fit_mixture <- function(
  x,
  variance = "own",
  concentration = 1,
  shape = 2,
  rate = 0.2,
  spread = 1.5,
  n_draws = 4000,
  thin = NULL
) {
  prior <- new_prior(
    "mixture_prior",
    "mixture",
    shared = check_choice(variance, "variance", c("own", "shared")) == "shared",
    concentration = check_number(concentration, "concentration", 1e-3, 20),
    shape = check_number(shape, "shape", 1, 1e6),
    rate = check_number(rate, "rate", 1e-8, 1e6),
    spread = check_number(spread, "spread", 1e-3, 1e3)
  )
  each <- ceiling(
    check_number(n_draws, "n_draws", 400, 1e5, whole = TRUE) / n_chains
  )
  thin <- if (!is.null(thin)) check_number(thin, "thin", 1, 1e4, whole = TRUE)
  check_length(x, "x", "2e6")
  sample <- as_sample(x, "x")
  base <- default_base(sample$sorted, c(-Inf, Inf))$parameters
  fit <- new_fit(
    c("credconf_mixture", "credconf_distribution"),
    "normal mixture",
    x = as_numbers(x, "x"),
    sorted = sample$sorted,
    n_missing = sample$n_missing,
    support = c(-Inf, Inf),
    prior = prior,
    most_summary_draws = min(1000, n_chains * each),
    location = base$mean,
    unit = base$sd,
    seed = summary_seed
  )
  z <- standardised(fit, fit$sorted)
  attempt <- function(thin) {
    sample_mixture(z, prior, c(each, ceiling(each / 4) * thin, thin), fit$seed)
  }
  run <- run_until_converged(
    if (is.null(thin)) min(64, 1e8 / each / (length(z) + 100)) else thin,
    attempt,
    max(1, thin)
  )
  fit[c("components", "n_clusters", "diagnostics")] <- run[c(
    "components",
    "n_clusters",
    "diagnostics"
  )]
  fit
}

#' @param z Sorted numeric vector: the standardised data.
#' @param schedule Numeric vector: for each chain, the draws, the warm-up and
#'   the thinning.
#' @param coarseness Number: about the width of a run in the sketch of `z`.
#' @return List of the `components` of all draws, `n_clusters`, and the
#'   `watched` matrix.
#' @noRd
sample_mixture <- function(
  z,
  prior,
  schedule,
  seed,
  coarseness = length(z)^-0.25
) {
  run <- .Call(
    C_mixture_sample,
    z,
    prior,
    coarseness,
    schedule,
    seed,
    core_context("Sampling")
  )
  used <- which(run$components[1, ] > 0)
  draw <- (used - 1L) %/%
    as.integer(ncol(run$components) / length(run$n_clusters)) +
    1L
  weight <- run$components[1, used]
  run$components <- list(
    draw = draw,
    weight = weight / rowsum(weight, draw)[draw],
    mean = run$components[2, used],
    sd = sqrt(run$components[3, used])
  )
  probes <- z[ceiling(c(0.1, 0.5, 0.9) * length(z))]
  run$watched <- cbind(
    run$n_clusters,
    mix(run$components, "density", probes)
  )
  run
}

#' @export
format.credconf_mixture_prior <- function(x, ...) {
  paste0(
    "Dirichlet process, concentration ",
    format(x$concentration),
    "; ",
    if (x$shared) "one variance" else "a variance for each component"
  )
}

#' @export
fit_fields.credconf_mixture <- function(fit, detail) {
  ends <- stats::quantile(fit$n_clusters, c(0.025, 0.5, 0.975), type = 1)
  c(
    NextMethod(),
    Clusters = paste0(
      "median ",
      ends[2],
      " (95% credible: ",
      ends[1],
      " to ",
      ends[3],
      ")"
    ),
    Sampler = format_diagnostics(fit$diagnostics)
  )
}

#' @export
fit_figures.credconf_mixture <- function(fit) {
  c(NextMethod(), expected_clusters = mean(fit$n_clusters), fit$diagnostics)
}

check_mixture_fit <- function(fit) {
  check_class(fit, "fit", "credconf_mixture", "a fit from `fit_mixture()`")
  check_fit(fit)
}

#' @rdname fit_mixture
#' @param fit A fit from `fit_mixture()`.
#' @export
cluster_count <- function(fit) {
  check_mixture_fit(fit)
  counts <- tabulate(fit$n_clusters)
  stats::setNames(counts / sum(counts), seq_along(counts))
}

#' @rdname fit_mixture
#' @export
cluster_partition <- function(fit) {
  check_mixture_fit(fit)
  x <- fit$sorted
  evenly <- findInterval(
    seq(x[1], x[length(x)], length.out = 60),
    x,
    all.inside = TRUE
  )
  points <- unique(x[sort(pmin(
    length(x),
    c(round(seq(1, length(x), length.out = 150)), evenly, evenly + 1)
  ))])
  borders <- points[-1] / 2 + points[-length(points)] / 2
  size <- diff(c(0, count_below(fit, borders), length(x)))
  starts <- best_intervals(together(fit, points), size)
  stats::setNames(
    findInterval(fit$x, borders[starts[-1] - 1], left.open = TRUE) + 1L,
    names(fit$x)
  )
}

#' The posterior probability that observations at two of `points` share a
#' cluster
#' @noRd
together <- function(fit, points) {
  parts <- summary_components(fit, 200)
  density <- outer(
    seq_along(parts$draw),
    standardised(fit, points),
    function(i, z) {
      parts$weight[i] * stats::dnorm(z, parts$mean[i], parts$sd[i]) + 1e-300
    }
  )
  crossprod(density / rowsum(density, parts$draw)[parts$draw, , drop = FALSE]) /
    max(parts$draw)
}

#' The first point of each interval, in the partition of least loss
#' @param shared Numeric matrix from `together()`.
#' @param size Numeric vector: the observations that each point stands for.
#' @noRd
best_intervals <- function(shared, size) {
  n <- length(size)
  mates <- cbind(0, t(apply(shared * size, 2, cumsum)))
  loss <- function(first, last) {
    own <- first:last
    expected <- mates[own, last + 1] -
      mates[own, first] +
      1 -
      shared[cbind(own, own)]
    sum(size[own] * log(sum(size[own]) / expected^2))
  }
  best <- 0
  start <- numeric(n)
  for (last in seq_len(n)) {
    total <- best + vapply(seq_len(last), loss, 0, last)
    start[last] <- which.min(total)
    best <- c(best, min(total))
  }
  starts <- start[n]
  while (starts[1] > 1) {
    starts <- c(start[starts[1] - 1], starts)
  }
  starts
}
