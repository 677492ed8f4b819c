#' Markov chains
#'
#' Computes the posterior of the transition matrix of a chain on finitely many
#' states, from one sequence or many.
#'
#' @section Model and prior:
#' Each sequence moves from state \eqn{i} to state \eqn{j} with probability
#' \eqn{P_{ij}}{P[i, j]}, whatever came before. The likelihood conditions on
#' each sequence's first state. Under independent Dirichlet rows with the shapes
#' \eqn{a}, the posterior rows are Dirichlet with \eqn{a} + counts. See also
#' [choquet_prior()], and Examples B.18--20 of Kleijn (2021).
#'
#' The parameters are named `"from->to"`, row by row. Every verb that takes `of`
#' also takes `of = "stationary"`, for up to 200 states.
#'
#' A series cut by `breaks` is in general not a Markov chain, even if the series
#' is one. The guarantees are for a chain on the bins.
#'
#' @section Confidence intervals:
#' Each interval contains Clopper and Pearson's for the exits from a state. That
#' covers at any length, with no assumption of mixing, stationarity or
#' irreducibility. The exits are independent trials; given all return times, the
#' data stop when the successes and failures leave a set that is closed
#' downwards; and the points of exit are ordered as their p-values are. Pooling
#' sequences of fixed lengths only mixes such sets.
#'
#' A gap inside a sequence breaks that argument. With gaps, and for
#' `method = "anytime"`, the interval instead contains each probability under
#' which the exits are at least 1 - `level` times as likely as under a Beta(1/2,
#' 1/2) prior. That is about 1.6 times as wide. Missing values before a
#' sequence's first state or after its last are padding, not gaps.
#'
#' The interval for a stationary probability contains its whole range over the
#' simultaneous intervals.
#'
#' @section Sets:
#' [confidence_set()] is the set of matrices under which the data are at least 1 -
#' `level` times as likely as under the Dirichlet rows. It covers at any
#' stopping time, and under that prior it holds at least `level` of the
#' posterior. [credible_set()] is a ball in the largest distance between
#' matching rows. [covers()] takes a matrix for any of these.
#'
#' Sets, simultaneous intervals and stationary probabilities need every possible
#' state to be listed: by `states`, `breaks` or `counts`, or as the levels of a
#' factor. They stop otherwise, as explained in [fit_multinomial()].
#'
#' @param x The states, in time order, as text, factors, whole numbers or
#'   logical values; `NA` and `""` are missing. One of
#'   * a vector, or a list of vectors, one for each sequence;
#'   * a matrix or data frame with a row for each sequence;
#'   * with `id`, a vector that holds several sequences;
#'   * with `breaks`, any of these holding continuous values.
#' @param states A vector of the names of all possible states, at most 3,000, or
#'   `NULL`.
#' @param prior The Dirichlet shapes: one number, or a square numeric matrix,
#'   matched by name if it has names. A shape of 0 makes a move impossible.
#'   `NULL` means 1 over the number of states. Or [choquet_prior()].
#' @param counts In place of `x`, a numeric matrix or table of transitions, with
#'   a row for each state left. They are taken to come from sequences without
#'   gaps.
#' @param id A vector as long as `x` that says which sequence each value belongs
#'   to, or a string that names such a column of a data frame.
#' @param breaks An increasing numeric vector of cut points, chosen without the
#'   data. The states are the intervals `(a, b]` between them, and the two
#'   beyond.
#' @param absorbing A vector of states that cannot be left, or `NULL`.
#' @param impossible A character vector of moves that cannot happen, each as
#'   `"from->to"`, or `NULL`.
#' @return A list of class `credconf_markov` and `credconf_fit`. Besides the
#'   usual verbs, see [transition_matrix()], [plot()][plot.credconf_markov] and
#'   [hoeffding_test()]. `nobs()` gives the number of transitions.
#' @inherit credconf-package references
#' @seealso `vignette("markov")`
#' @examples
#' # Is an eruption of Old Faithful shorter or longer than three minutes?
#' fit <- fit_markov(faithful$eruptions, c("short", "long"), breaks = c(-Inf, 3, Inf))
#' fit
#' confint(fit)
#' confint(fit, of = "stationary")
#'
#' visits <- list(c("home", "cart", "paid"), c("home", "home", "cart", "home"))
#' fit_markov(visits, absorbing = "paid", impossible = "home->paid")
#' @export
fit_markov <- function(
  x,
  states = NULL,
  prior = NULL,
  counts = NULL,
  id = NULL,
  breaks = NULL,
  absorbing = NULL,
  impossible = NULL
) {
  if (!missing(x) && is.null(x) && is.null(counts)) {
    abort_argument(x, "x", "states", "Is the name of the column right?")
  }
  if (missing(x) || is.null(x) || is.table(x)) {
    if (!missing(x) && is.null(counts)) {
      counts <- x
    }
    if (is.null(counts) || !is.null(id) || !is.null(breaks)) {
      abort(
        "input",
        "Give the states as `x`, or give `counts` with no `id` or `breaks`."
      )
    }
    data <- given_transitions(counts, states)
  } else if (is.null(counts)) {
    data <- as_transitions(x, states, id, breaks)
  } else {
    abort("input", "Give `x` or `counts`, not both.")
  }
  fit <- new_fit("credconf_markov", "Markov chain", seed = summary_seed)
  fit[names(data)] <- data
  fit$prior <- markov_prior(fit, prior, absorbing, impossible)
  if (inherits(prior, "credconf_choquet_prior")) {
    with_choquet_draws(fit, prior)
  } else {
    fit
  }
}

n_states <- function(fit) length(fit$states)

#' For each cell of a matrix by row, the sum of its row
#' @noRd
row_totals <- function(x) {
  k <- sqrt(length(x))
  rep(.colSums(x, k, k), each = k)
}

#' @return Numeric vector: the Dirichlet shapes by row.
#' @noRd
markov_prior <- function(fit, prior, absorbing, impossible) {
  k <- n_states(fit)
  shape <- if (is.null(prior) || inherits(prior, "credconf_choquet_prior")) {
    rep(1 / k, k^2)
  } else if (is_number(prior)) {
    rep(as.double(prior), k^2)
  } else {
    by_row(prior, fit$states, "prior")
  }
  for (state in if (length(absorbing) > 0) {
    select_by_name(label_text(absorbing), fit$states, "absorbing")
  }) {
    shape[(state - 1) * k + seq_len(k)[-state]] <- 0
  }
  if (length(impossible) > 0) {
    shape[select_by_name(
      label_text(impossible),
      parameter_names(fit),
      "impossible"
    )] <- 0
  }
  check_shapes(shape, fit$counts, parameter_names(fit))
  check_elements(
    fit$states,
    .colSums(shape, k, k) == 0,
    "states",
    "ones with a possible move"
  )
  shape
}

#' @export
nobs.credconf_markov <- function(object, ...) sum(object$counts)

#' @export
parameter_names.credconf_markov <- function(fit) transition_names(fit$states)

transition_names <- function(from, to = from) {
  paste0(
    rep(if (is.null(from)) to else from, each = max(length(from), length(to))),
    "->",
    if (is.null(to)) from else to
  )
}

#' @export
parameter_range.credconf_markov <- function(fit) c(0, 1)

# The two moves of a row that has only two share one interval.
#' @export
family_size.credconf_markov <- function(fit) {
  moves <- .colSums(fit$prior > 0, n_states(fit), n_states(fit))
  max(1, sum(moves - (moves <= 2)))
}

#' @export
refusal.credconf_markov <- function(fit, method) {
  if (method != "anytime") NextMethod()
}

#' The Beta posteriors of some cells
#' @noRd
cell_shapes <- function(fit, rows) {
  k <- n_states(fit)
  shape <- posterior_shape(fit)
  list(a = shape[rows], b = c(apply(matrix(shape, k), 2, sum_of_others))[rows])
}

#' @export
credible_limits.credconf_markov <- function(fit, rows, alpha) {
  shapes <- cell_shapes(fit, rows)
  beta_limits(shapes$a, shapes$b, alpha)
}

#' @param joint,anytime Flags: whether the proof needs all states listed, and
#'   whether it lets the sequences' lengths depend on the data.
#' @noRd
markov_assumptions <- function(fit, joint, anytime) {
  check_whole_counts(fit$counts, "counts")
  if (joint && !fit$declared) {
    abort_undeclared("states", "fit_markov(states = )")
  }
  paste(
    c(
      "one first-order Markov chain",
      if (!anytime) {
        "independent sequences whose lengths do not depend on the states"
      },
      if (fit$n_gaps > 0) "gaps that do not depend on the missing states",
      if (joint) "no other state can occur",
      if (any(fit$prior == 0)) "the impossible moves are so"
    ),
    collapse = "; "
  )
}

#' @export
core_limits.credconf_markov <- function(
  fit,
  rows,
  alpha,
  method,
  simultaneous
) {
  anytime <- method == "anytime" || fit$n_gaps > 0
  assumes <- markov_assumptions(fit, simultaneous, anytime)
  successes <- fit$counts[rows]
  limits <- (if (anytime) jeffreys_ratio_limits else clopper_pearson)(
    successes,
    row_totals(fit$counts)[rows] - successes,
    alpha
  )
  if (any(fit$prior == 0)) {
    possible <- fit$prior[rows] > 0
    limits[!possible, ] <- 0
    limits[possible & row_totals(fit$prior > 0)[rows] == 1, ] <- 1
  }
  list(limits = limits, assumes = assumes)
}

posterior_rows <- function(fit) {
  dirichlet_law(posterior_shape(fit), n_states(fit))
}

#' @export
draw_posterior.credconf_markov <- function(fit, n_draws, seed, log) {
  draw_simplex_law(
    posterior_rows(fit),
    n_draws,
    seed,
    if (log) "log_cells" else "cells"
  )
}

#' The matrices on which simulated summaries rest, a row each
#' @param tail Number, as for `summary_draws()`.
#' @noRd
summary_matrices <- function(fit, tail = 1) {
  if (!is.null(fit$draws)) {
    return(fit$draws)
  }
  n_cells <- length(fit$counts)
  draw_posterior(
    fit,
    min(summary_draws(tail, n_cells), ceiling(2e7 / n_cells)),
    fit$seed,
    FALSE
  )
}

#' @export
credible_region.credconf_markov <- function(fit, claim, metric) {
  metric <- check_metric(metric, c("total_variation", "hellinger"))
  simulated_ball(fit, posterior_rows(fit), claim, metric)
}

#' @export
confidence_region.credconf_markov <- function(fit, claim, metric, method, ...) {
  check_dots_empty(...)
  check_no_metric(metric)
  assumes <- paste0(
    markov_assumptions(fit, joint = TRUE, anytime = TRUE),
    "; a prior not tuned on the data"
  )
  new_ratio_set(
    stats::setNames(fit$counts, parameter_names(fit)),
    dirichlet_log_predictive(fit$counts, fit$prior, n_states(fit)),
    confidence_claim(claim, "anytime", assumes),
    n_states(fit)
  )
}

#' @export
fit_fields.credconf_markov <- function(fit, detail) {
  k <- n_states(fit)
  unseen <- fit$states[
    .colSums(fit$counts, k, k) == 0 & (.colSums(fit$prior > 0, k, k) > 1)
  ]
  c(
    Data = paste0(
      format_total(fit$counts, "transition"),
      " among ",
      count_of(k, "state"),
      if (!fit$declared) " read off the data",
      if (isTRUE(fit$n_sequences > 1)) {
        paste0(", in ", count_of(fit$n_sequences, "sequence"))
      },
      format_left_out(c(missing = fit$n_missing)),
      if (fit$n_gaps > 0) paste0(", with ", count_of(fit$n_gaps, "gap"))
    ),
    Prior = format_shapes(fit$prior, "move"),
    `Never left` = if (length(unseen) > 0) {
      paste0(
        toString(c(
          quoted(utils::head(unseen, 5)),
          if (length(unseen) > 5) "..."
        )),
        "; only the prior speaks there"
      )
    }
  )
}

#' @export
format.credconf_markov <- function(x, n = 5, ...) {
  check_fit(x, "x")
  if (n_states(x) > 8) {
    return(NextMethod())
  }
  c(
    format_fields(paste("fit:", x$model), fit_fields(x, detail = FALSE)),
    "The posterior mean, with a row for each state left:",
    format_table(format_resolved(transition_matrix(x), 1))
  )
}

#' @export
fit_figures.credconf_markov <- function(fit) {
  list(
    n_missing = fit$n_missing,
    n_states = n_states(fit),
    n_sequences = fit$n_sequences,
    n_gaps = fit$n_gaps
  )
}

#' @export
parameter_table.credconf_markov <- function(fit, rows) {
  shapes <- cell_shapes(fit, rows)
  list2DF(list(
    observed = fit$counts[rows] / row_totals(fit$counts)[rows],
    estimate = shapes$a / (shapes$a + shapes$b),
    std.error = beta_sd(shapes$a, shapes$b)
  ))
}

#' @export
ranking.credconf_markov <- function(fit) {
  shape <- posterior_shape(fit)
  list(
    score = shape / row_totals(shape),
    name = "probability",
    size = "probability"
  )
}
