#' Watch a posterior contract
#'
#' For each sample size, simulates data, fits them, and finds the radius about
#' the truth that holds `level` of the posterior. A line through the logarithms
#' gives the exponent: -1/2 for a smooth parameter, and -1 for a boundary. A
#' simulation can suggest a rate, but never verify one.
#'
#' It works for every kind of fit, and runs as [audit_coverage()] does: on your
#' `future::plan()`, with one result for one seed. A replicate that fails counts
#' as an infinite radius, and its message is printed.
#'
#' @param truth A numeric vector, as `coef()` of the fit would give it. Or a
#'   function of the sample size that gives one.
#' @param simulate A function of that vector and a sample size that gives data.
#' @param fit A function of the data that gives a fit.
#' @param n A numeric vector of sample sizes, each at most 1e9.
#' @param n_replicates A whole number of at most 1e5, for each of `n`.
#' @param level A number strictly between 0 and 1.
#' @param metric `"euclidean"`, `"maximum"`, `"hellinger"`, `"total_variation"`,
#'   or a function of a draw and the truth that gives their distance.
#' @inheritParams credible_interval
#' @return A [table][print.credconf_table] of `n`, the median `radius`, its
#'   `lower` and `upper` quartiles, and `n_failed`. Its `coef()` gives the
#'   `exponent` and its standard error `se`, which are `NA` if a radius was 0 or
#'   infinite.
#' @seealso `vignette("beyond-kl")`
#' @examples
#' set.seed(1)
#' rates <- contraction(
#'   truth = c(left = 0, right = 1),
#'   simulate = function(truth, n) runif(n),
#'   fit = function(x) fit_boundary(x, width = 1),
#'   n = 10^(1:4)
#' )
#' rates
#' plot(rates)
#' @export
contraction <- function(
  truth,
  simulate,
  fit,
  n,
  n_replicates = 50,
  level = 0.95,
  metric = "euclidean",
  of = NULL,
  at = NULL
) {
  n <- as_sizes(n)
  n_replicates <- check_number(
    n_replicates,
    "n_replicates",
    2,
    1e5,
    whole = TRUE
  )
  study <- list(
    truth = truth,
    simulate = check_function(simulate, "simulate"),
    fit = check_function(fit, "fit"),
    level = check_level(level),
    metric = if (is.function(metric)) {
      metric
    } else {
      check_choice(
        metric,
        "metric",
        c("euclidean", "maximum", "hellinger", "total_variation")
      )
    },
    of = of,
    at = at
  )
  sizes <- rep(n, each = n_replicates)
  results <- run_replicates(
    length(sizes),
    "Simulating",
    function(i, study) posterior_radius(study, sizes[i]),
    study = study
  )
  failures <- failure_table(results)
  radii <- matrix(
    vapply(
      results,
      function(result) if (is_failure(result)) Inf else result,
      0
    ),
    n_replicates
  )
  quartiles <- apply(
    radii,
    2,
    stats::quantile,
    1:3 / 4,
    names = FALSE,
    type = 1
  )
  rate <- fitted_exponent(sizes, c(radii))
  new_table(
    data.frame(
      n,
      radius = quartiles[2, ],
      lower = quartiles[1, ],
      upper = quartiles[3, ],
      n_failed = tabulate(
        (failures$replicate - 1) %/% n_replicates + 1,
        length(n)
      )
    ),
    "posterior contraction, simulated",
    c(
      Radius = paste(
        "about the truth, holding",
        format_level(level),
        "of the posterior"
      ),
      Simulated = paste0(
        count_of(n_replicates, "sample"),
        " of each size; ",
        simulated_note
      ),
      Exponent = if (anyNA(rate)) {
        "none, as it takes several sizes and positive, finite radii"
      } else {
        sprintf("%.3f, standard error %.3f", rate[1], rate[2])
      },
      failure_field(failures, "infinite radii")
    ),
    c(
      Median = "radius",
      `Lower quartile` = "lower",
      `Upper quartile` = "upper"
    ),
    list(xlab = "Sample size", ylab = "Radius", log = "xy"),
    rate
  )
}

posterior_radius <- function(study, n) {
  truth <- if (is.function(study$truth)) study$truth(n) else study$truth
  fit <- study$fit(study$simulate(truth, n))
  labels <- parameter_names(select_quantity(
    fit,
    study$of,
    study$at,
    "fit(data)"
  ))
  truth <- stats::setNames(as_point(truth, labels, "truth"), labels)
  n_draws <- ceiling(max(
    20 / (1 - study$level),
    min(1000, 1e6 / length(labels))
  ))
  draws <- t(sample_posterior(fit, n_draws, study$of, study$at))
  ball <- new_ball(truth, NA, study$metric, NULL)
  upper_draw(ball_metric(ball)$distance(draws, truth, 1), 1 - study$level)
}

#' The slope of log `radius` on log `n`, with White's standard error
#' @noRd
fitted_exponent <- function(n, radius) {
  if (all(n == n[1]) || !all(is.finite(log(radius)))) {
    return(c(exponent = NA_real_, se = NA_real_))
  }
  x <- log(n) - mean(log(n))
  line <- stats::lm.fit(cbind(1, x), log(radius))
  c(
    exponent = line$coefficients[[2]],
    se = sqrt(sum((x * line$residuals)^2)) / sum(x^2)
  )
}
