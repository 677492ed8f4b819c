#' The transition matrix, and the steps to come
#'
#' @param fit,object A fit from [fit_markov()].
#' @param steps A numeric vector of whole numbers from 1 to 1,000.
#' @param from The state to start in. For `predict()`, `NULL` means the last one
#'   observed, if there is only one sequence. For `simulate()` it means the
#'   first.
#' @param n A whole number: the length of each sequence, with its start.
#' @inheritParams predict.credconf_distribution
#' @return
#' * `transition_matrix()`: the posterior mean, a numeric matrix with a row for
#'   each state left.
#' * `predict()`: a numeric matrix with a row for each of `steps`, of the
#'   posterior probabilities of each state that many steps ahead. Beyond one
#'   step it averages the powers of up to 4,000 drawn matrices.
#' * `simulate()`: a data frame with a factor for each sequence. Each comes from
#'   its own draw of the matrix.
#' @examples
#' fit <- fit_markov(c("sun", "sun", "rain", "rain", "rain", "sun", "sun", "sun"))
#' transition_matrix(fit)
#' predict(fit, steps = 1:3)
#' simulate(fit, 2, seed = 1)
#' @export
transition_matrix <- function(fit) {
  check_markov_fit(fit)
  mean <- parameter_table(fit, seq_along(fit$counts))$estimate
  matrix(
    mean,
    n_states(fit),
    byrow = TRUE,
    dimnames = list(fit$states, fit$states)
  )
}

check_markov_fit <- function(fit, arg = "fit") {
  check_class(fit, arg, "credconf_markov", "a fit from `fit_markov()`")
  check_fit(fit, arg)
}

#' @param default Number: a state's position, or 0 if there is no default.
#' @noRd
starting_state <- function(fit, from, default) {
  if (is.null(from) && default > 0) {
    return(default)
  }
  if (!is.atomic(from) || length(from) != 1) {
    abort_argument(from, "from", "the one state to start in")
  }
  as.double(select_by_name(label_text(from), fit$states, "from"))
}

#' @rdname transition_matrix
#' @export
predict.credconf_markov <- function(object, steps = 1, from = NULL, ...) {
  check_markov_fit(object, "object")
  check_dots_empty(...)
  steps <- unname(as_numbers(steps, "steps"))
  check_elements(
    steps,
    !steps %in% 1:1000,
    "steps",
    "whole numbers from 1 to 1000"
  )
  start <- starting_state(
    object,
    from,
    if (isTRUE(object$n_sequences == 1)) object$last else 0
  )
  k <- n_states(object)
  ahead <- matrix(
    transition_matrix(object)[start, ],
    max(1, steps),
    k,
    byrow = TRUE
  )
  if (nrow(ahead) > 1) {
    matrices <- summary_matrices(object)
    law <- matrices[, (start - 1) * k + seq_len(k), drop = FALSE]
    context <- core_context("Predicting")
    for (step in 2:nrow(ahead)) {
      law <- .Call(C_step_laws, matrices, law, context)
      ahead[step, ] <- colMeans(law)
    }
  }
  `dimnames<-`(ahead[steps, , drop = FALSE], list(steps, object$states))
}

#' @rdname transition_matrix
#' @export
simulate.credconf_markov <- function(
  object,
  nsim = 1,
  seed = NULL,
  n = ceiling(nobs(object)) + 1,
  from = NULL,
  ...
) {
  check_markov_fit(object, "object")
  check_dots_empty(...)
  start <- starting_state(object, from, object$first)
  simulation(object, nsim, seed, n, function(nsim, n) {
    matrices <- sample_posterior(object, nsim)
    list2DF(lapply(seq_len(nsim), function(i) {
      cumulative <- apply(matrix(matrices[i, ], n_states(object)), 2, cumsum)
      structure(
        .Call(C_walk, cumulative, start, n, draw_seed()),
        levels = object$states,
        class = "factor"
      )
    }))
  })
}
