chains <- list(
  sticky = rbind(c(0.9, 0.1), c(0.3, 0.7)),
  periodic = rbind(c(0, 0.3, 0.7), c(1, 0, 0), c(1, 0, 0)),
  reducible = rbind(c(0.6, 0.3, 0.1), c(0, 0.2, 0.8), c(0, 0.5, 0.5)),
  absorbing = rbind(c(0.55, 0.4, 0.05), c(0.5, 0.2, 0.3), c(0, 0, 1))
)

test_that("each transition is covered, summed over all paths and panels", {
  for (p in chains) {
    each <- function(verb, ...) {
      function(fit) covers(verb(fit, level = 0.7, ...), p, each = TRUE)
    }
    length <- if (nrow(p) == 2) 9 else 6
    expect_gte(min(path_coverage(p, 1, length, each(confint))), 0.7)
    expect_gte(
      min(path_coverage(p, c(1, 2, 1), c(3, 2, 3), each(confint), prior = 9)),
      0.7
    )
    expect_gte(min(path_coverage(p, 1, length, each(confint), hidden = 3)), 0.7)
    expect_lt(
      min(path_coverage(p, 1, length, each(credible_interval), prior = 9)),
      0.7
    )
  }
})

test_that("joint sets and stationary probabilities are covered, summed over all paths", {
  for (p in chains) {
    joint <- function(fit) {
      c(
        covers(confint(fit, level = 0.7, simultaneous = TRUE), p),
        covers(confidence_set(fit, 0.7), p),
        covers(
          confint(fit, level = 0.7, of = "stationary"),
          pmin(pmax(round(exact_stationary(p), 12), 0), 1)
        ),
        covers(credible_set(fit, 0.7), p)
      )
    }
    coverage <- path_coverage(p, 1, 5, joint, prior = 20)
    expect_gte(min(coverage[1:3]), 0.7)
    expect_lt(coverage[4], 0.7)
  }
})

test_that("a gap breaks Clopper and Pearson's p-value, and the interval allows for it", {
  p <- rbind(c(0.5, 0.5, 0), c(0, 0, 1), c(1, 0, 0))
  small_p_value <- function(fit) {
    pbinom(fit$counts[2] - 1, sum(fit$counts[1:2]), 0.5, lower.tail = FALSE) <=
      0.5
  }
  expect_equal(path_coverage(p, 1, 7, small_p_value, hidden = 4), 9 / 16)
  covered <- function(fit) covers(confint(fit, "1->2", level = 0.01), 0.5)
  expect_gte(path_coverage(p, 1, 7, covered, hidden = 4), 0.01)
  path <- c(1, 1, 2, 1, 2, 2, 1, 1, 1, 2)
  expect_identical(
    as.matrix(confint(fit_markov(c(NA, path, NA)))),
    as.matrix(confint(fit_markov(path)))
  )
  expect_identical(
    as.matrix(confint(fit_markov(c(path, NA, 1)))),
    as.matrix(confint(fit_markov(path), method = "anytime"))
  )
})

test_that("a short, slowly mixing chain is covered", {
  withr::local_seed(1)
  p <- rbind(c(0.9, 0.08, 0.02), c(0.3, 0.6, 0.1), c(0.05, 0.05, 0.9))
  for (n in c(50, 200)) {
    covered <- replicate(
      400,
      covers(confint(fit_markov(simulate_chain(p, n), 1:3)), p, each = TRUE)
    )
    expect_covers_often(covered[which.min(rowMeans(covered)), ], 0.95)
  }
})

test_that("the stationary range is that of the box's extreme matrices", {
  withr::local_seed(2)
  for (scale in c(1, 1e-4)) {
    move <- sort(runif(2)) * scale
    back <- sort(runif(2)) * scale
    limits <- .Call(
      C_stationary_range,
      c(1 - move[2], move[1], back[1], 1 - back[2]),
      c(1 - move[1], move[2], back[2], 1 - back[1]),
      core_context("")
    )
    expect_close(limits[1, ], back / (back + rev(move)), 1e-6)
  }
  fit <- fit_markov(simulate_chain(chains$reducible[c(2, 3, 1), ], 300), 1:3)
  box <- confint(fit, simultaneous = TRUE)
  corner <- function(row) {
    cells <- 3 * (row - 1) + sample(3)
    extra <- diff(pmin(
      c(0, cumsum(box[cells, 2] - box[cells, 1])),
      1 - sum(box[cells, 1])
    ))
    (box[cells, 1] + extra)[order(cells)]
  }
  laws <- replicate(3000, exact_stationary(t(vapply(1:3, corner, numeric(3)))))
  expect_close(confint(fit, of = "stationary"), t(apply(laws, 1, range)), 1e-6)
})
