#' Priors on finitely many distributions
#'
#' Candidates and their weights together, for [fit_finite()] and for the theory
#' that starts at [best_test()]. `finite_prior()` takes them as given.
#'
#' `net_prior()` follows Remark 3.6 of Kleijn and Zhao (2019). For each radius
#' it picks distributions of `model` until all the others lie within that
#' Hellinger distance of one, and spreads that radius's weight evenly over them.
#'
#' `freedman_prior()` follows Examples B.1--4 of Kleijn (2021). Half of the
#' prior is on `wrong`. The rest is on copies of `decoys` that each lack one
#' outcome. However close those are to the truth, they all die once every
#' outcome has been seen, and the posterior is sure of `wrong` from then on.
#'
#' @param candidates A numeric matrix with a row for each distribution. The
#'   theory also takes a list of densities, as for [divergence()].
#' @param model A numeric matrix with a row for each distribution of a model, on
#'   a grid as fine as you like, and columns named by outcome.
#' @param radii A numeric vector of positive numbers.
#' @param weights A numeric vector with a weight for each candidate, where `NULL`
#'   means equal ones. For `net_prior()`, a positive weight for each radius.
#' @param wrong A numeric vector of positive probabilities, named by outcome.
#' @param decoys A numeric vector or matrix of distributions on the same
#'   outcomes.
#' @return A list of class `credconf_candidates`, with the `candidates`
#'   and the numeric vector `prior`.
#' @inherit fit_finite references
#' @examples
#' binomials <- t(sapply(seq(0, 1, by = 0.001), dbinom, x = 0:4, size = 4))
#' colnames(binomials) <- 0:4
#' fit_finite(c(1, 2, 2, 0, 3, 1, 1), net_prior(binomials))
#'
#' truth <- c(a = 0.6, b = 0.39, c = 0.01)
#' prior <- freedman_prior(wrong = c(a = 0.1, b = 0.1, c = 0.8), decoys = truth)
#' confint(fit_finite(c(a = 600, b = 391, c = 9), prior))
#' @export
finite_prior <- function(candidates, weights = NULL) {
  as_finite_prior(candidates, weights, c("candidates", "weights"))
}

#' @rdname finite_prior
#' @export
net_prior <- function(model, radii = 2^-(1:5), weights = 2^-seq_along(radii)) {
  model <- as_candidates(model, "model")
  radii <- unname(as_numbers(radii, "radii"))
  weights <- as_point(
    unname(weights),
    seq_along(radii),
    "weights",
    noun = "radius"
  )
  check_elements(radii, !(radii > 0) | is.na(radii), "radii", "positive")
  check_elements(weights, !(weights > 0 & weights < Inf), "weights", "positive")
  # Taking the farthest point each time makes every start of the list a net.
  roots <- sqrt(model)
  affinity <- numeric(nrow(model))
  chosen <- reach <- numeric()
  farthest <- 1
  while (min(reach, Inf) > min(radii)) {
    chosen <- c(chosen, farthest)
    affinity <- pmax.int(affinity, roots %*% roots[farthest, ])
    affinity[farthest] <- 1
    farthest <- which.min(affinity)
    reach <- c(reach, sqrt(max(0, 1 - affinity[farthest])))
  }
  sizes <- vapply(radii, function(radius) which.max(reach <= radius), 0L)
  new_candidates(
    model[chosen, , drop = FALSE],
    drop(outer(seq_along(chosen), sizes, `<=`) %*% (weights / sizes))
  )
}

#' @rdname finite_prior
#' @export
freedman_prior <- function(
  wrong,
  decoys = rep(1 / length(wrong), length(wrong))
) {
  force(decoys)
  wrong <- as_candidates(wrong, "wrong")
  check_elements(
    wrong,
    wrong == 0 | nrow(wrong) > 1 | ncol(wrong) < 2,
    "wrong",
    "one distribution, positive on two or more outcomes"
  )
  decoys <- t(apply(
    as_candidates(decoys, "decoys"),
    1,
    as_point,
    colnames(wrong),
    "decoys"
  ))
  pairs <- expand.grid(lacks = seq_along(wrong), decoy = seq_len(nrow(decoys)))
  copies <- decoys[pairs$decoy, , drop = FALSE] *
    (1 - diag(length(wrong))[pairs$lacks, ])
  rownames(copies) <- paste(
    "decoy",
    pairs$decoy,
    "without",
    colnames(wrong)[pairs$lacks]
  )
  copies <- copies[rowSums(copies) > 0, , drop = FALSE]
  new_candidates(
    rbind(`rownames<-`(wrong, "wrong"), copies / rowSums(copies)),
    c(nrow(copies), rep(1, nrow(copies)))
  )
}

#' @param candidates What the user gave: distributions, or a finite prior.
#' @param weights What the user gave as their weights, or `NULL`.
#' @param args Character vector: the names of those two arguments.
#' @noRd
as_finite_prior <- function(
  candidates,
  weights = NULL,
  args = c("candidates", "prior")
) {
  if (inherits(candidates, "credconf_candidates")) {
    if (is.null(weights)) {
      return(candidates)
    }
    candidates <- candidates$candidates
  }
  candidates <- as_laws(candidates, args[1])
  labels <- law_names(candidates)
  weights <- if (is.null(weights)) {
    rep(1, length(labels))
  } else {
    as_point(weights, labels, args[2], noun = "candidate")
  }
  check_elements(
    weights,
    weights < 0 | weights == Inf | all(weights == 0),
    args[2],
    "non-negative, finite and not all 0"
  )
  new_candidates(candidates, weights / max(weights))
}

#' The positions that names, positions, flags or a function of a row pick
#' @noRd
select_candidates <- function(subset, candidates, arg) {
  if (is.function(subset) && is.matrix(candidates)) {
    subset <- apply(candidates, 1, subset)
  }
  unique(select_rows(subset, law_names(candidates), arg))
}

new_candidates <- function(candidates, weight) {
  new_prior(
    "candidates",
    "finite",
    candidates = candidates,
    prior = weight / sum(weight)
  )
}

#' @export
format.credconf_candidates <- function(x, ...) {
  paste(
    "weights on",
    if (is.matrix(x$candidates)) {
      paste(
        count_of(nrow(x$candidates), "distribution"),
        "over",
        count_of(ncol(x$candidates), "outcome")
      )
    } else {
      count_of(length(x$candidates), "density", "densities")
    }
  )
}
