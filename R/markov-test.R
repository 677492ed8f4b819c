#' Goodness of fit for a Markov chain
#'
#' The tests of Examples B.19 and B.20 of Kleijn (2021). Both ask whether the
#' joint law of two successive states,
#' \eqn{J_{ij} = \pi_i P_{ij}}{J[i, j] = pi[i] P[i, j]}, lies within `epsilon`
#' of that of `null` in every cell.
#'
#' `bayes_test(fit, null, epsilon, partitions)` gives the posterior odds of that
#' over its prior odds, for up to 12 states. Either mass may be far too small
#' for draws to show, and is then found by importance sampling, to a standard
#' error of about 0.1 or less in the log Bayes factor. This Bayes factor is no
#' p-value.
#'
#' Without `epsilon`, the null is that the transition matrix is exactly `null`.
#' That Bayes factor has a closed form, and gives a p-value.
#'
#' `hoeffding_test()` rejects if the frequency of some pair differs from `null`
#' by at least `epsilon`. The paper bounds its errors for one sequence whose
#' joint law is at least `margin` inside or outside the null, and whose moves
#' all have probability at least `least`.
#'
#' @param fit A fit from [fit_markov()].
#' @param null A square numeric matrix, matched by name if it has names: a
#'   transition matrix, whose rows sum to 1, or a joint law, which sums to 1.
#' @param epsilon A number from 1e-6 to 0.5.
#' @param margin,least Numbers from 0 to 1. `least = NULL` means the smallest
#'   transition probability of `null`.
#' @section Refining partitions:
#' `partitions` is a list of vectors, each of which gives every state a group.
#' The test is run on each chain of groups, with `null` merged likewise and the
#' default prior. The result is a data frame of `n_states`, `log_bayes_factor`,
#' `se` and `p_value`, with a row for each partition.
#' @return `hoeffding_test()` gives a list of the `statistic` (the largest
#'   difference), the flag `reject`, and `error_bound`, which is at most 1.
#' @inherit credconf-package references
#' @examples
#' fit <- fit_markov(diff(log(EuStockMarkets[, "FTSE"])), breaks = c(-0.005, 0, 0.005))
#' coin <- matrix(1 / 4, 4, 4)
#' set.seed(1)
#' bayes_test(fit, coin, epsilon = 0.03)
#' bayes_test(fit, coin, epsilon = 0.03, partitions = list(c(1, 1, 2, 2), 1:4))
#' bayes_test(fit, coin)
#' hoeffding_test(fit, coin, 0.03)
#' @export
hoeffding_test <- function(
  fit,
  null,
  epsilon,
  margin = epsilon / 2,
  least = NULL
) {
  check_markov_fit(fit)
  null <- as_markov_null(null, fit$states)
  epsilon <- check_number(epsilon, "epsilon", 1e-6, 0.5)
  margin <- check_number(margin, "margin", 0, 1)
  least <- if (is.null(least)) {
    min(null_transitions(null))
  } else {
    check_number(least, "least", 0, 1)
  }
  n <- nobs(fit)
  if (n == 0) {
    abort("input", "The test needs at least one transition.")
  }
  statistic <- max(abs(fit$counts / n - null_joint(null)))
  bound <- 2 *
    length(fit$counts) *
    exp(-max(0, n * margin * least - 2)^2 / (2 * n))
  applies <- !isTRUE(fit$n_sequences > 1) &&
    fit$n_gaps == 0 &&
    !is_weighted(fit)
  structure(
    list(
      format = storage_format,
      statistic = statistic,
      reject = statistic >= epsilon,
      error_bound = if (applies) min(1, bound) else 1,
      epsilon = epsilon,
      margin = margin,
      least = least
    ),
    class = "credconf_hoeffding_test"
  )
}

#' @export
format.credconf_hoeffding_test <- function(x, ...) {
  format_fields(
    "Hoeffding test",
    c(
      Null = within_null(x$epsilon),
      Result = paste0(
        if (x$reject) "rejected" else "not rejected",
        "; the largest difference is ",
        format_number(x$statistic)
      ),
      Error = paste0(
        "at most ",
        format_number(x$error_bound),
        ", for one sequence at least ",
        format_number(x$margin),
        " from the null's edge, with no move below ",
        format_number(x$least)
      )
    )
  )
}

#' @export
print.credconf_hoeffding_test <- function(x, ...) print_formatted(x, ...)

within_null <- function(epsilon) {
  paste(
    "the law of two successive states is within",
    format(epsilon),
    "of the given one"
  )
}

#' @return List of the `values` by row, and whether they are a `joint` law.
#' @noRd
as_markov_null <- function(null, states) {
  values <- by_row(null, states, "null")
  check_elements(values, is.na(values), "null", "known")
  joint <- abs(sum(values) - 1) < 0.5
  check_probabilities(
    values,
    "null",
    if (joint) length(values) else length(states)
  )
  list(
    values = values / if (joint) sum(values) else row_totals(values),
    joint = joint
  )
}

null_transitions <- function(null) {
  totals <- row_totals(null$values)
  check_elements(
    totals,
    totals == 0,
    "null",
    "positive somewhere in every row, to give a transition matrix"
  )
  null$values / totals
}

null_joint <- function(null) {
  if (null$joint) {
    null$values
  } else {
    drop(joint_laws(rbind(null$values), null$values > 0))
  }
}

#' @inheritParams stationary_laws
#' @noRd
joint_laws <- function(matrices, possible) {
  laws <- stationary_laws(matrices, possible, recurrent_states(possible))
  matrices * laws[, rep(seq_len(ncol(laws)), each = ncol(laws)), drop = FALSE]
}

#' @export
test_null.credconf_markov <- function(
  fit,
  null,
  epsilon = NULL,
  ...,
  partitions = NULL
) {
  check_dots_empty(...)
  null <- as_markov_null(null, fit$states)
  if (is_number(epsilon) && epsilon == 0) {
    epsilon <- NULL
  }
  if (!is.null(epsilon)) {
    epsilon <- check_number(epsilon, "epsilon", 1e-6, 0.5)
  }
  if (is.null(partitions)) {
    markov_test(fit, null, epsilon)
  } else {
    test_partitions(fit, null, epsilon, partitions)
  }
}

markov_test <- function(fit, null, epsilon) {
  assumes <- paste0(
    "one first-order Markov chain",
    if (!is.null(fit$draws)) "; Dirichlet rows in place of the fit's prior"
  )
  if (is.null(epsilon)) {
    return(point_null_test(
      fit,
      "the given transition matrix",
      null_transitions(null),
      n_states(fit),
      assumes
    ))
  }
  if (n_states(fit) > 12) {
    abort(
      "limit",
      "The test with `epsilon` takes at most 12 states, not ",
      n_states(fit),
      ".",
      hint = "Merge states with `partitions`."
    )
  }
  joint <- null_joint(null)
  if (any(joint >= epsilon & !recurrent_moves(fit$prior > 0))) {
    abort_one_sided()
  }
  before <- within_log_odds(fit$prior, joint, epsilon)
  if (!is.finite(before$log)) {
    abort_one_sided()
  }
  after <- within_log_odds(posterior_shape(fit), joint, epsilon)
  check_rare_estimate(after$log - before$log, before$se + after$se)
  new_test(
    fit,
    within_null(epsilon),
    after$log - before$log,
    assumes,
    p_value = NA_real_,
    basis = "as the null holds many chains",
    se = sqrt(before$se^2 + after$se^2)
  )
}

abort_one_sided <- function() {
  abort(
    "input",
    "Of the chains that the prior allows, none or all lie within `epsilon` of `null`, ",
    "so there is nothing to test."
  )
}

recurrent_moves <- function(possible) {
  recurrent <- recurrent_states(possible)
  possible & c(outer(recurrent, recurrent, `&`))
}

test_partitions <- function(fit, null, epsilon, partitions) {
  k <- n_states(fit)
  if (
    !is.list(partitions) ||
      length(partitions) == 0 ||
      any(lengths(partitions) != k) ||
      anyNA(partitions, recursive = TRUE)
  ) {
    abort_argument(
      partitions,
      "partitions",
      paste("a list of vectors that each give the", k, "states a group")
    )
  }
  joint <- null_joint(null)
  tests <- lapply(partitions, function(groups) {
    groups <- align_names(groups, fit$states, "partitions")
    merged <- function(x) {
      unname(rowsum(t(rowsum(matrix(x, k), groups)), groups))
    }
    coarse <- fit_markov(
      counts = merged(fit$counts),
      prior = (merged(fit$prior) > 0) / length(unique(groups))
    )
    test <- markov_test(
      coarse,
      list(values = c(t(merged(joint))), joint = TRUE),
      epsilon
    )
    data.frame(
      n_states = n_states(coarse),
      test[c("log_bayes_factor", "se", "p_value")]
    )
  })
  do.call(rbind, tests)
}
