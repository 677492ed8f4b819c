#' Tests, and bounds on the posterior's mass
#'
#' Each compares a bound of the papers with the quantity that it bounds, for
#' \eqn{n} independent observations and a prior \eqn{\Pi}{Pi} on finitely many
#' distributions. \eqn{B} is `near` and \eqn{V} is `far`.
#'
#' `best_test()` rejects \eqn{B} when \eqn{V} has more posterior mass. No test
#' has a smaller sum of errors under the prior (Definition 2.1 of Kleijn, 2021).
#'
#' | Column | Meaning |
#' |---|---|
#' | `error` | That sum |
#' | `bound`, `order` | Proposition 2.6, at its best order |
#'
#' `posterior_bounds()` treats the expected posterior mass of \eqn{V}.
#'
#' | Column | Meaning |
#' |---|---|
#' | `local_mass` | For data from the prior predictive given \eqn{B} |
#' | `local_bound` | Lemma 2.2: the best test's `error` over \eqn{\Pi(B)}{Pi(B)} |
#' | `mass` | For data from `truth` |
#' | `le_cam` | Le Cam's inequality (8): `local_bound` plus the two laws' total variation |
#' | `cover_bound` | Theorem 4.3 of Kleijn and Zhao (2019), from [testing_power()] |
#'
#' All samples are summed if their counts, times the candidates, number at most
#' 1e7. Otherwise 4,000 are drawn by importance sampling, and the column `se`
#' gives the largest relative standard error in its row. `cover_bound` is never
#' simulated.
#'
#' @inheritParams testing_power
#' @param prior From [finite_prior()] or one of its neighbours. Or several
#'   distributions, as for [divergence()], which get equal weights.
#' @param near,far Two disjoint sets of candidates: by name, by position, as
#'   logical values, or by a function of a candidate's probabilities. `far` may
#'   be a list of such sets, which is then the cover for Theorem 4.3; otherwise
#'   each candidate is a piece of the cover. `NULL` means all that are not
#'   `near`.
#' @return A [table][print.credconf_table] with a row for each of `n`. For
#'   `posterior_bounds()`, `coef()` gives \eqn{\Pi(B)}{Pi(B)} and Walker's sum of
#'   the roots of the pieces' masses, (4.4) of Kleijn and Zhao.
#' @inherit fit_finite references
#' @seealso `vignette("concentration")`
#' @examples
#' heads <- 1:9 / 10
#' coins <- cbind(heads, tails = 1 - heads)
#' best_test(coins, near = 4:6, n = c(10, 100, 1000))
#' bounds <- posterior_bounds(c(0.52, 0.48), coins, near = 5, far = c(1:3, 7:9), n = 1:10 * 40)
#' bounds
#' plot(bounds)
#' @export
best_test <- function(prior, near, far = NULL, n) {
  n <- as_sizes(n)
  problem <- testing_problem(NULL, prior, near, far)
  table <- by_sample_size(problem, n, function(space) {
    shared <- space$near > -Inf & space$far > -Inf
    transform <- function(order) {
      ifelse(
        shared,
        space$log_weight + order * space$near + (1 - order) * space$far,
        -Inf
      )
    }
    order <- best_order(function(order) log_sum_exp(transform(order)))$order
    c(
      space_sums(
        space,
        list(error = test_error(space), bound = transform(order))
      ),
      order = order
    )
  })
  new_table(
    table,
    "best Bayesian test",
    c(
      problem$fields,
      Columns = "the sum of its errors under the prior; the bound of Proposition 2.6",
      sums_field(table)
    ),
    c(Error = "error", Bound = "bound"),
    list(xlab = "Sample size", ylab = "Sum of errors", log = "y")
  )
}

test_error <- function(space) space$log_weight + pmin(space$near, space$far)

#' @rdname best_test
#' @export
posterior_bounds <- function(truth, prior, near, far = NULL, n) {
  n <- as_sizes(n)
  problem <- testing_problem(as_truth(truth), prior, near, far)
  log_near <- log_sum_exp(problem$log_prior[problem$near])
  table <- by_sample_size(problem, n, function(space) {
    if (any(space$truth > -Inf & space$all == -Inf)) {
      abort(
        "no_posterior",
        "`truth` gives samples that every candidate rules out, so the posterior does not exist."
      )
    }
    log_posterior <- space$far - pmax(space$all, -1e300)
    local <- space$log_weight + space$near - log_near
    true <- space$log_weight + space$truth
    local_bound <- test_error(space) - log_near
    space_sums(
      space,
      list(
        local_mass = local + log_posterior,
        local_bound = local_bound,
        mass = true + log_posterior,
        le_cam = row_log_sums(cbind(
          local_bound,
          log(pmax(exp(true) - exp(local), 0))
        ))
      )
    )
  })
  log_pieces <- vapply(
    problem$pieces,
    function(piece) log_sum_exp(problem$log_prior[piece]),
    0
  )
  terms <- Map(
    function(piece, log_mass) {
      cover_term(problem, piece, log_mass - log_near, n)
    },
    problem$pieces,
    log_pieces
  )
  walker_sum <- sum(exp(log_pieces / 2))
  new_table(
    cbind(table[1:5], cover_bound = Reduce(`+`, terms), table[-(1:5)]),
    "posterior mass of the far set",
    c(
      problem$fields,
      Cover = paste0(
        count_of(length(terms), "piece"),
        ", with Walker's sum ",
        format_number(walker_sum)
      ),
      Columns = "under the local law, with its bound; under the truth, with two bounds",
      sums_field(table)
    ),
    c(
      `Under truth` = "mass",
      `Cover bound` = "cover_bound",
      `Le Cam` = "le_cam",
      Local = "local_mass",
      `Lemma 2.2` = "local_bound"
    ),
    list(xlab = "Sample size", ylab = "Expected posterior mass", log = "y"),
    c(near_mass = exp(log_near), walker_sum = walker_sum)
  )
}

#' One piece's term in Theorem 4.3, for each of `n`
#' @param log_odds Number: the piece's prior mass over that of `near`, in logs.
#' @noRd
cover_term <- function(problem, piece, log_odds, n) {
  power_at <- hull_power(
    problem$truth,
    problem$cells[, piece, drop = FALSE],
    problem$cells[, problem$near, drop = FALSE]
  )
  vapply(
    n,
    function(n) {
      exp(
        best_order(function(order) {
          order * log_odds + n * power_at(order)$log
        })$value
      )
    },
    0
  )
}

#' @return List of the log probabilities of the candidates' `cells` and of any
#'   `truth`, the `log_prior`, the positions `near` and `far`, the `pieces` of
#'   `far`, and `fields` that describe them.
#' @noRd
testing_problem <- function(truth, prior, near, far) {
  prior <- as_finite_prior(prior, args = "prior")
  select <- function(subset, arg) {
    chosen <- select_candidates(subset, prior$candidates, arg)
    chosen <- chosen[prior$prior[chosen] > 0]
    if (length(chosen) == 0) {
      abort(
        "input",
        "`",
        arg,
        "` must pick at least one candidate that the prior allows."
      )
    }
    chosen
  }
  near <- select(near, "near")
  pieces <- if (is.list(far) && length(far) > 0) {
    lapply(far, select, "far")
  } else {
    as.list(select(if (is.null(far)) -near else far, "far"))
  }
  far <- unique(unlist(pieces))
  if (any(far %in% near)) {
    abort(
      "input",
      "`near` and `far` both hold ",
      quoted(law_names(prior$candidates)[intersect(near, far)[1]]),
      "."
    )
  }
  cells <- shared_cells(c(
    if (!is.null(truth)) list(truth = truth),
    list(prior = prior$candidates)
  ))
  describe_set <- function(set) {
    paste(
      count_of(length(set), "candidate"),
      "of prior mass",
      format_number(sum(prior$prior[set]))
    )
  }
  list(
    cells = cells$prior,
    truth = cells$truth,
    log_prior = log(prior$prior),
    near = near,
    far = far,
    pieces = pieces,
    fields = c(Near = describe_set(near), Far = describe_set(far))
  )
}

#' @param compute Function from a `sample_space()` to a named numeric vector.
#' @return Data frame with a row for each of `n`, and `se` only if any is
#'   simulated.
#' @noRd
by_sample_size <- function(problem, n, compute) {
  report <- progress_reporter("Summing over samples", environment())
  rows <- lapply(seq_along(n), function(i) {
    report((i - 1) / length(n))
    compute(sample_space(problem, n[i]))
  })
  table <- data.frame(n, do.call(rbind, rows))
  table[c(setdiff(names(table), "se"), if (!all(is.na(table$se))) "se")]
}

sums_field <- function(table) {
  c(
    Method = if (is.null(table$se)) {
      "summed over all samples"
    } else {
      "simulated in the rows with `se`, their largest relative standard error"
    }
  )
}
