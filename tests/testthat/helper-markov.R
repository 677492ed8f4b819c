# Exact answers for Markov chains, in plain R.

# Every path of `length` states from `start` that can happen, with its
# probability.
all_paths <- function(p, start, length) {
  paths <- unname(as.matrix(expand.grid(c(
    start,
    rep(list(seq_len(nrow(p))), length - 1)
  ))))
  probability <- apply(paths, 1, function(path) {
    prod(p[cbind(path[-length], path[-1])])
  })
  list(
    paths = paths[probability > 0, , drop = FALSE],
    probability = probability[probability > 0]
  )
}

# The exact mean of `covered(fit)` over independent sequences, given by their
# starts and lengths. States at the positions `hidden` are not seen.
path_coverage <- function(
  p,
  starts,
  lengths,
  covered,
  hidden = NULL,
  prior = NULL
) {
  each <- Map(all_paths, list(p), starts, lengths)
  picks <- expand.grid(lapply(each, function(one) seq_along(one$probability)))
  terms <- apply(picks, 1, function(pick) {
    data <- Map(
      function(one, i) replace(one$paths[i, ], hidden, NA),
      each,
      pick
    )
    prod(mapply(function(one, i) one$probability[i], each, pick)) *
      covered(fit_markov(data, seq_len(nrow(p)), prior))
  })
  rowSums(matrix(terms, ncol = nrow(picks)))
}

exact_stationary <- function(p) {
  qr.solve(rbind(t(p) - diag(nrow(p)), 1), c(numeric(nrow(p)), 1))
}

simulate_chain <- function(p, n) {
  Reduce(
    function(state, i) sample.int(nrow(p), 1, prob = p[state, ]),
    seq_len(n - 1),
    1,
    accumulate = TRUE
  )
}

# For two states with the shapes `shape` by row: the log probabilities that the
# joint law is within epsilon of `joint`, and that it is not. Given a = P(1 ->
# 2), each cell of the joint law is monotone in b = P(2 -> 1), so the null is an
# interval of b.
two_state_log_masses <- function(shape, joint, epsilon) {
  step <- 2e-4
  logit <- seq(-40, 40, by = step)
  a <- plogis(logit)
  ratio <- function(top, bottom) ifelse(bottom > 0, pmax(top, 0) / bottom, Inf)
  low <- pmax(joint - epsilon, 0)
  high <- joint + epsilon
  from <- pmin(
    1,
    pmax(
      ratio(low[1] * a, 1 - a - low[1]),
      ratio(max(low[2:3]) * a, a - max(low[2:3])),
      a * (1 - high[4]) / (a + high[4])
    )
  )
  to <- pmax(
    from,
    pmin(
      1,
      ratio(high[1] * a, 1 - a - high[1]),
      ratio(min(high[2:3]) * a, a - min(high[2:3])),
      a * (1 - low[4]) / (a + low[4])
    )
  )
  tail <- function(b, lower) {
    suppressWarnings(pbeta(b, shape[3], shape[4], lower.tail = lower))
  }
  inside <- ifelse(
    tail(to, TRUE) < 0.5,
    tail(to, TRUE) - tail(from, TRUE),
    tail(from, FALSE) - tail(to, FALSE)
  )
  weight <- step *
    exp(
      shape[2] *
        log(a) +
        shape[1] * plogis(-logit, log.p = TRUE) -
        lbeta(shape[1], shape[2])
    )
  log(c(
    sum(weight * inside),
    sum(weight * (tail(from, TRUE) + tail(to, FALSE)))
  ))
}

# The prior mean of prod(p^counts) under the Choquet prior, by summing over the
# deterministic matrix that made each transition.
choquet_moment <- function(counts, concentration) {
  k <- nrow(counts)
  matrices <- as.matrix(expand.grid(rep(list(seq_len(k)), k)))
  moves <- which(counts > 0, arr.ind = TRUE)
  moves <- moves[rep(seq_len(nrow(moves)), counts[moves]), , drop = FALSE]
  makers <- as.matrix(expand.grid(apply(
    moves,
    1,
    function(move) which(matrices[, move[1]] == move[2]),
    simplify = FALSE
  )))
  urn <- 1
  for (i in seq_len(ncol(makers))) {
    earlier <- rowSums(makers[, seq_len(i - 1), drop = FALSE] == makers[, i])
    urn <- urn * (concentration / k^k + earlier) / (concentration + i - 1)
  }
  sum(urn)
}
