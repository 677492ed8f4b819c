#' Your own Bayesian model
#'
#' Describes a model with continuous parameters by R functions, for
#' [fit_model()].
#'
#' The proof of coverage needs a prior density that integrates to 1, and that
#' was chosen without the data. `bayes_model()` integrates `log_prior` by
#' importance sampling and compares it with `sample_prior`, and stops if either
#' check clearly fails. With many parameters, a small fault can pass.
#'
#' @param log_likelihood A function of `theta`, a named numeric vector, and of
#'   the data. It gives one number, which is `-Inf` where the data are
#'   impossible. Terms that do not involve `theta` may be left out.
#' @param log_prior A function of `theta` that gives one number: the log of a
#'   normalised density.
#' @param sample_prior A function of a whole number `n` that gives a numeric
#'   matrix of `n` draws from the prior, with a named column for each of at most
#'   100 parameters.
#' @param simulate A function of `theta` and the data that gives new data of the
#'   same form, or `NULL`. Only the methods `"minimal"` and `"calibrated"` need
#'   it.
#' @param lower,upper Bounds on the parameters: one number, a numeric vector
#'   with one for each, or a named vector for some. Coverage holds everywhere
#'   within them, even where the prior is 0.
#' @param vectorised `TRUE` or `FALSE`. If `TRUE`, `log_likelihood` and
#'   `log_prior` get a matrix of `theta` with a named column for each parameter,
#'   and give a number for each row.
#' @return A list of class `credconf_bayes_model`.
#' @examples
#' normal <- bayes_model(
#'   log_likelihood = function(theta, data) {
#'     sum(dnorm(data, theta[["mean"]], theta[["sd"]], log = TRUE))
#'   },
#'   log_prior = function(theta) {
#'     dnorm(theta[["mean"]], 0, 100, log = TRUE) + dexp(theta[["sd"]], 0.1, log = TRUE)
#'   },
#'   sample_prior = function(n) cbind(mean = rnorm(n, 0, 100), sd = rexp(n, 0.1)),
#'   lower = c(sd = 0)
#' )
#' normal
#' @export
bayes_model <- function(
  log_likelihood,
  log_prior,
  sample_prior,
  simulate = NULL,
  lower = -Inf,
  upper = Inf,
  vectorised = FALSE
) {
  model <- structure(
    list(
      format = storage_format,
      log_likelihood = check_function(log_likelihood, "log_likelihood"),
      log_prior = check_function(log_prior, "log_prior"),
      sample_prior = check_function(sample_prior, "sample_prior"),
      simulate = if (!is.null(simulate)) check_function(simulate, "simulate"),
      vectorised = check_flag(vectorised, "vectorised")
    ),
    class = "credconf_bayes_model"
  )
  with_seed(summary_seed[1], {
    model$names <- prior_names(sample_prior(2))
    model$lower <- as_bound(lower, model$names, "lower", -Inf)
    model$upper <- as_bound(upper, model$names, "upper", Inf)
    check_elements(
      model$upper,
      model$upper <= model$lower,
      "upper",
      "above `lower`"
    )
    points <- prior_points(model, 2000)
    model$wide <- robust_component(points, df = 1, weight = 0.04)
    check_prior(model, points)
  })
  model
}

prior_names <- function(draws) {
  d <- NCOL(draws)
  if (d > 100) {
    abort("limit", "A model may have at most 100 parameters, not ", d, ".")
  }
  names <- colnames(draws)
  as_labels(
    if (!is.null(names)) {
      names
    } else if (d == 1) {
      "theta"
    } else {
      paste0("theta", seq_len(d))
    },
    "colnames(sample_prior(n))"
  )
}

#' @param default Number: the bound of a parameter that `bound` does not name.
#' @noRd
as_bound <- function(bound, names, arg, default) {
  bound <- as_numbers(bound, arg)
  check_elements(bound, is.na(bound), arg, "known")
  if (!is.null(names(bound))) {
    return(replace(
      rep(default, length(names)),
      select_by_name(names(bound), names, paste0("names(", arg, ")")),
      bound
    ))
  }
  if (length(bound) == 1) {
    rep(bound, length(names))
  } else {
    as_point(bound, names, arg)
  }
}

#' Stop if the prior's density is clearly not that of its sampler
#'
#' Importance sampling that goes badly errs low, so only an excess counts then.
#' @param points Numeric matrix: free points drawn by `sample_prior`.
#' @noRd
check_prior <- function(model, points) {
  impossible <- which(free_log_prior(model, points) == -Inf)
  if (length(impossible) > ncol(points) / 100) {
    abort(
      "assumption",
      "`sample_prior` gives ",
      format_point(model, to_bounded(model, points)[, impossible[1]]),
      ", where `log_prior` is -Inf."
    )
  }
  proposal <- c(
    fit_proposal(points),
    list(robust_component(points, 4, 0.3), robust_component(points, 1, 0.3))
  )
  fresh <- draw_proposal(proposal, 10000)
  log_weight <- free_log_prior(model, fresh) - log_proposal(proposal, fresh)
  total <- log_mean(log_weight)
  reliable <- total$se < 0.03
  if (
    total$log > 0.02 + 5 * total$se ||
      total$log < if (reliable) -0.1 - 5 * total$se else -Inf
  ) {
    abort(
      "assumption",
      "`log_prior` integrates to about ",
      format_exp(total$log),
      ", not 1.",
      hint = "Keep its normalising constant, and that of any truncation by the bounds."
    )
  }
  if (reliable) {
    check_prior_quantiles(
      model,
      points,
      fresh,
      exp(log_weight - log_sum_exp(log_weight))
    )
  }
}

check_prior_quantiles <- function(model, points, fresh, weight) {
  levels <- c(0.1, 0.25, 0.5, 0.75, 0.9)
  allowed <- 0.01 +
    5 * sqrt(levels * (1 - levels) * (1 / ncol(points) + 2 * sum(weight^2)))
  for (j in seq_along(model$names)) {
    cuts <- stats::quantile(points[j, ], levels, names = FALSE)
    if (
      any(
        abs(drop(weight %*% outer(fresh[j, ], cuts, `<=`)) - levels) > allowed
      )
    ) {
      abort(
        "assumption",
        "`log_prior` and `sample_prior` describe different laws for ",
        quoted(model$names[j]),
        "."
      )
    }
  }
}

#' @export
format.credconf_bayes_model <- function(x, ...) {
  bounded <- is.finite(x$lower) | is.finite(x$upper)
  bounds <- ifelse(
    bounded,
    paste0(" (", format_number(x$lower), " to ", format_number(x$upper), ")"),
    ""
  )
  format_fields(
    "model",
    c(
      Parameters = toString(paste0(x$names, bounds)),
      Simulates = if (is.null(x$simulate)) "no" else "yes"
    )
  )
}

#' @export
print.credconf_bayes_model <- function(x, ...) print_formatted(x, ...)
