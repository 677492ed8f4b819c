#' The prior mass of a neighbourhood
#'
#' Gives the prior probability that the divergence from `truth` is at most
#' `radius`. Schwartz's theorem asks that it be positive for `"kl"`, and the
#' theorems on rates that it be at least \eqn{\exp(-C n r)}{exp(-C n radius)}.
#'
#' For a finite prior the mass is an exact sum. Otherwise it comes from importance
#' sampling that is aimed at the neighbourhood, so a mass of 1e-100 is found as
#' well as one of 0.1. For a Dirichlet prior each cell's law is tilted by its
#' share of the divergence. For a [bayes_model()] a mixture of t laws follows ever
#' smaller neighbourhoods; it can miss a part of one that lies far from the rest.
#'
#' @param truth One distribution, as for [divergence()]. For a [bayes_model()], a
#'   numeric vector of its parameters.
#' @param prior One of
#'   * a prior on finitely many distributions, as for [best_test()];
#'   * Dirichlet shapes, as for [fit_multinomial()], on at most 1,000 cells;
#'   * a [bayes_model()].
#' @param radius A numeric vector of numbers of at least 1e-12.
#' @param type A character vector of types of [divergence()], all of which must
#'   be within `radius`: `c("kl", "kl2")` gives (1.2) of Kleijn and Zhao (2019).
#'   For a [bayes_model()], a function of `truth` and `theta` that gives one
#'   number.
#' @inheritParams divergence
#' @return A [table][print.credconf_table] of the `radius`, the `mass`, its
#'   `log_mass`, and the standard error `se` of that logarithm, which is about
#'   0.02 if it was simulated, and more for many cells or a stubborn prior.
#' @inherit fit_finite references
#' @seealso `vignette("concentration")`
#' @examples
#' set.seed(1)
#' prior_mass(c(0.2, 0.3, 0.5), prior = 1, radius = 10^-(1:4))
#' prior_mass(rep(0.05, 20), prior = 0.5, radius = 1e-4, type = "hellinger")
#'
#' normal <- bayes_model(
#'   function(theta, data) sum(dnorm(data, theta, log = TRUE)),
#'   function(theta) dnorm(theta, log = TRUE),
#'   function(n) rnorm(n)
#' )
#' prior_mass(8, normal, 0.01, function(truth, theta) (theta - truth)^2 / 2)
#' @export
prior_mass <- function(truth, prior, radius, type = "kl", order = NULL) {
  radius <- as_grid(radius, "radius", 1e-12, Inf)
  family <- as_neighbourhoods(truth, prior, type, order)
  found <- local_priors(family, radius)
  log_mass <- pmin(vapply(found, `[[`, 0, "log"), 0)
  new_table(
    data.frame(
      radius,
      mass = exp(log_mass),
      log_mass,
      se = vapply(found, `[[`, 0, "se")
    ),
    "prior mass",
    c(
      family$fields,
      Method = if (inherits(family, "finite_neighbourhoods")) {
        "an exact sum"
      } else {
        "simulated; `se` is that of `log_mass`"
      }
    ),
    "log_mass",
    list(xlab = "Radius", ylab = "Log prior mass", log = "x")
  )
}

#' The neighbourhoods of a truth under a prior
#' @return List with `fields` to print, whose class has a `local_priors()` method.
#' @noRd
as_neighbourhoods <- function(truth, prior, type, order) {
  if (inherits(prior, "credconf_bayes_model")) {
    return(model_neighbourhoods(truth, prior, type))
  }
  truth <- as_truth(truth)
  if (!is.character(type) || length(type) == 0) {
    abort_argument(type, "type", "one or more names of divergences")
  }
  measures <- lapply(type, as_divergence, order)
  family <- if (is.numeric(prior) && !is.matrix(prior)) {
    dirichlet_neighbourhoods(truth, prior, measures)
  } else {
    finite_neighbourhoods(
      truth,
      as_finite_prior(prior, args = "prior"),
      measures
    )
  }
  family$fields <- c(
    Prior = family$label,
    Near = paste("by", listed(quoted(type)))
  )
  family
}

#' The prior restricted to the neighbourhood of each radius
#' @return List of estimates of the mass, as in rare-events.R. Each also has
#'   `points` within the neighbourhood, a column each, and their `log_weight`.
#' @noRd
local_priors <- function(family, radius) UseMethod("local_priors")

finite_neighbourhoods <- function(truth, prior, measures) {
  laws <- list(truth = truth, prior = prior$candidates)
  structure(
    list(
      label = format(prior),
      laws = laws,
      log_prior = log(prior$prior),
      distance = do.call(
        pmax,
        lapply(measures, function(measure) c(law_divergences(measure, laws)))
      )
    ),
    class = "finite_neighbourhoods"
  )
}

#' @export
local_priors.finite_neighbourhoods <- function(family, radius) {
  lapply(radius, function(radius) {
    inside <- which(family$distance <= radius & family$log_prior > -Inf)
    log_weight <- family$log_prior[inside]
    list(
      log = log_sum_exp(c(-Inf, log_weight)),
      se = 0,
      points = rbind(inside),
      log_weight = log_weight
    )
  })
}

#' Importance sampling in batches, until the standard error is `target`
#' @param draw Function that gives a list of `points` and their `log_weight`,
#'   which is -Inf outside the neighbourhood.
#' @noRd
sample_neighbourhood <- function(draw, radius, target = 0.02) {
  report <- progress_reporter("Integrating the prior", environment())
  points <- log_weight <- NULL
  for (batch in 1:50) {
    report(NA)
    drawn <- draw()
    log_weight <- c(log_weight, drawn$log_weight)
    if (NCOL(points) < 2000) {
      points <- cbind(
        points,
        drawn$points[, drawn$log_weight > -Inf, drop = FALSE]
      )
    }
    estimate <- log_mean(log_weight)
    if (estimate$se <= target || batch * length(drawn$points) >= 1e7) {
      break
    }
  }
  if (estimate$se > 0.3) {
    abort(
      "numerical",
      "The prior mass within ",
      describe(radius),
      " of `truth` is 0, or too oddly shaped to be estimated."
    )
  }
  c(
    estimate,
    list(
      points = points,
      log_weight = log_weight[log_weight > -Inf][seq_len(ncol(points))]
    )
  )
}

model_neighbourhoods <- function(truth, model, type) {
  truth <- stats::setNames(as_point(truth, model$names, "truth"), model$names)
  if (!is.function(type)) {
    abort_argument(
      type,
      "type",
      "a function of `truth` and `theta`, for a `bayes_model()`"
    )
  }
  scorer <- replace(model, "vectorised", FALSE)
  scorer$type <- function(theta) {
    -check_number(type(truth, theta), "type(truth, theta)", -Inf, Inf)
  }
  structure(
    list(
      fields = c(
        Prior = paste("your own, on", toString(model$names, width = 40)),
        Near = "by your own divergence"
      ),
      model = model,
      truth = truth,
      distance = function(theta) -model_values(scorer, "type", theta)
    ),
    class = "model_neighbourhoods"
  )
}

#' @export
local_priors.model_neighbourhoods <- function(family, radius) {
  model <- family$model
  scored <- function(points, log_proposal) {
    theta <- to_bounded(model, points)
    log_weight <- free_log_prior(model, points, theta) - log_proposal
    distance <- -values_where(log_weight > -Inf, theta, function(theta) {
      -family$distance(theta)
    })
    list(points = points, log_weight = log_weight, distance = distance)
  }
  draw <- function(proposal) {
    points <- draw_proposal(proposal, 2 * pilot_size(proposal))
    scored(points, log_proposal(proposal, points))
  }
  points <- prior_points(model, 2000)
  sample <- replace(scored(points, 0), "log_weight", list(numeric(2000)))
  found <- list()
  for (i in order(-radius)) {
    proposal <- close_in(sample, draw, radius[i])
    found[[i]] <- sample_neighbourhood(
      function() {
        sample <<- draw(proposal)
        list(
          points = to_bounded(model, sample$points),
          log_weight = ifelse(
            sample$distance <= radius[i],
            sample$log_weight,
            -Inf
          )
        )
      },
      radius[i]
    )
  }
  found
}

#' A proposal for a neighbourhood, fitted to ever closer fifths of a sample
#' @param sample List of free `points`, their `log_weight` and their `distance`.
#' @param draw Function from a proposal to such a sample.
#' @noRd
close_in <- function(sample, draw, radius) {
  report <- progress_reporter("Closing in", environment())
  level <- Inf
  rounds_at_radius <- 0
  for (stage in 1:500) {
    report(NA)
    reached <- max(radius, min(level, -upper_draw(-sample$distance, 0.2)))
    kept <- which(sample$distance <= reached & sample$distance < Inf)
    if (length(kept) <= nrow(sample$points)) {
      abort(
        "numerical",
        "No prior mass could be found within ",
        describe(radius),
        " of `truth`."
      )
    }
    log_weight <- flattened(
      sample$log_weight[kept],
      if (reached > radius) 0.7 else 0.2
    )
    fitted <- fit_proposal(
      sample$points[, kept[resample(log_weight, 1000)], drop = FALSE],
      4
    )
    wider <- lapply(fitted, function(t) {
      t_component(t$center, 3 * crossprod(t$root), 3, t$weight / 4)
    })
    rounds_at_radius <- rounds_at_radius + (reached == radius)
    if (
      rounds_at_radius == 3 || reached > level * (1 - 1e-6) && reached > radius
    ) {
      break
    }
    level <- reached
    sample <- draw(c(fitted, wider))
  }
  c(fitted, wider)
}
