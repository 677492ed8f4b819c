# A finite model in which about a tenth of the probabilities are 0.
random_model <- function(n_candidates, n_outcomes) {
  size <- n_candidates * n_outcomes
  values <- matrix(rexp(size) * (runif(size) > 0.1), n_candidates)
  values[1, ] <- values[1, ] + 0.1
  values[, 1] <- values[, 1] + 0.05
  prop.table(values, 1)
}

# The probability of every sequence of `n` outcomes (a row) under each law.
sequence_probabilities <- function(laws, n) {
  apply(rbind(laws), 1, function(p) Reduce(kronecker, rep(list(p), n)))
}

test_that("each quantity is the sum over all sequences, and each bound is above it", {
  withr::local_seed(1)
  for (case in 1:40) {
    model <- random_model(6, 3)
    weight <- prop.table(rexp(6))
    truth <- prop.table(model[1, ] + runif(1) * rexp(3))
    n <- sample(7, 1)
    joint <- sequence_probabilities(model, n) * rep(weight, each = 3^n)
    near <- rowSums(joint[, 1:2])
    far <- rowSums(joint[, 4:6])
    posterior <- far / rowSums(joint)
    local <- near / sum(near)
    true <- c(sequence_probabilities(truth, n))

    prior <- finite_prior(model, weight)
    test <- best_test(prior, 1:2, 4:6, n)
    expect_close(test$error, sum(pmin(near, far)), 1e-13)
    transforms <- vapply(
      0:200 / 200,
      function(r) sum((near^r * far^(1 - r))[near * far > 0]),
      0
    )
    expect_close(test$bound, min(transforms), relative = 1e-3)
    expect_gte(test$bound, test$error - 1e-13)

    bounds <- posterior_bounds(
      truth,
      prior,
      1:2,
      if (case %% 2 == 0) 4:6 else list(4:5, 6),
      n
    )
    expect_close(bounds$mass, sum(true * posterior), 1e-13)
    expect_close(bounds$local_mass, sum(local * posterior), 1e-13)
    expect_close(
      bounds$le_cam,
      sum(abs(true - local)) / 2 + test$error / sum(near),
      1e-12
    )
    expect_gte(bounds$local_bound, bounds$local_mass - 1e-13)
    expect_gte(min(bounds$le_cam, bounds$cover_bound), bounds$mass - 1e-13)
  }
})

test_that("the testing power is the supremum over a fine grid of mixtures", {
  withr::local_seed(2)
  mixing <- t(all_counts(60, 3)) / 60
  for (case in 1:12) {
    model <- prop.table(matrix(rexp(24) + 0.05, 6), 1)
    mixtures <- mixing %*% model[4:6, ]
    on_grid <- function(r) {
      max(mixtures^r %*% t(rep(model[1, ], each = 2) / model[2:3, ]^r))
    }
    orders <- c(0.05, 0.5, 0.9, 1)
    excess <- testing_power(
      model[1, ],
      model[4:6, ],
      model[2:3, ],
      orders
    )$power /
      vapply(orders, on_grid, 0) -
      1
    expect_gte(min(excess), -1e-12)
    expect_lte(max(excess), 3e-4)
    expect_close(
      testing_power(model[1, ], model[4:6, ], model[2:3, ])$power,
      min(vapply(0:100 / 100, on_grid, 0)),
      1e-3
    )
  }
  # Either alternative alone can be tested, but their even mixture is the truth.
  both <- testing_power(
    c(0.5, 0.5),
    rbind(a = c(0.8, 0.2), b = c(0.4, 0.6)),
    order = 0.5
  )
  expect_close(c(both$power, coef(both)), c(1, 0.25, 0.75), 1e-6)
})

test_that("densities give the papers' values", {
  uniform <- function(from) function(x) dunif(x, from, from + 1)
  power <- testing_power(
    dunif,
    lapply(c(0.1, 0.2, 0.5), uniform),
    uniform(0.07),
    c(0, 0.5)
  )
  expect_close(power$power, c(0.9, 0.9), 1e-7)
  expect_identical(
    testing_power(dunif, uniform(0.1), uniform(0.2), 0.5)$power,
    Inf
  )

  normals <- lapply(c(0, 1, 2), function(mean) function(x) dnorm(x, mean))
  expect_close(
    unlist(testing_power(dnorm, normals[2:3])),
    c(0.5, exp(-1 / 8)),
    c(1e-4, 1e-7)
  )
  expect_close(minimax_test(dnorm, normals[2:3], 10)$bound, exp(-10 / 8), 1e-6)
  expect_close(
    best_test(lapply(c(0, 0.1), uniform), 1, n = 20)$error,
    0.9^20 / 2,
    1e-10
  )

  withr::local_seed(3)
  n <- c(4, 100, 900)
  test <- best_test(normals[1:2], 1, n = n)
  expect_close(
    test$error / pnorm(-sqrt(n) / 2),
    rep(1, 3),
    4.5 * test$se + 1e-6
  )
  expect_lt(max(test$se), 0.25)
  expect_match(capture_output(print(test)), "simulated")
})

test_that("the minimax test keeps its bound under every mixture", {
  withr::local_seed(4)
  for (case in 1:15) {
    model <- random_model(4, 4) / 3
    model[cbind(1:4, c(2, 2, 3, 3))] <- model[cbind(1:4, c(2, 2, 3, 3))] + 2 / 3
    test <- minimax_test(model[1:2, ], model[3:4, ], 5)
    scores <- Reduce(
      function(a, b) kronecker(a, b, `+`),
      rep(list(unname(coef(test))), 5)
    )
    rejects <- scores > 0 & !is.na(scores)
    mixing <- cbind(0:50, 50:0) / 50
    null <- mixing %*% model[1:2, ]
    other <- mixing %*% model[3:4, ]
    expect_lte(max(rejects %*% sequence_probabilities(null, 5)), test$bound)
    expect_lte(max((!rejects) %*% sequence_probabilities(other, 5)), test$bound)
    expect_close(
      test$bound,
      max(tcrossprod(sqrt(null), sqrt(other)))^5,
      relative = 2e-3
    )
    expect_lte(test$bound, test$exponential)
  }
  expect_identical(minimax_test(c(1, 0), c(0, 1), 1)$bound, 0)
})

test_that("covering numbers bracket the least cover", {
  withr::local_seed(5)
  subsets <- as.matrix(expand.grid(rep(list(0:1), 10)))
  for (case in 1:15) {
    model <- random_model(10, 3)
    covered <- subsets %*% (divergence(model) <= 0.25) > 0
    least <- min(rowSums(subsets)[rowSums(covered) == 10])
    found <- covering_number(model, 0.25)
    expect_equal(c(found$lower, found$upper), c(least, least))
    expect_lte(found$walker_sum, sqrt(least))
  }
  p <- 0:999 / 999
  line <- covering_number(cbind(p, 1 - p), c(0, 12 / 999, 1), "total_variation")
  expect_equal(line$upper, c(1000, 40, 1))
  expect_equal(line$lower, line$upper)
  expect_equal(line$walker_sum, sqrt(line$upper))
})

test_that("tables print and plot, and bad problems are refused", {
  coins <- cbind(heads = 1:9, tails = 9:1) / 10
  bounds <- posterior_bounds(
    c(0.5, 0.5),
    coins,
    5,
    function(p) abs(p[1] - 0.5) > 0.15,
    c(10, 100)
  )
  expect_snapshot_output(print(bounds))
  expect_equal(coef(bounds), c(near_mass = 1 / 9, walker_sum = 2))
  expect_identical(class(bounds[1, ]), "data.frame")
  withr::local_pdf(NULL)
  expect_identical(plot(bounds), bounds)
  expect_refusals({
    best_test(coins, 1:3, 3:5, 10)
    best_test(coins, 1:9, n = 10)
    best_test(coins, 1, n = 2.5)
    posterior_bounds(coins, coins, 1, n = 10)
    posterior_bounds(c(0.5, 0.5), diag(2), 1, n = 2)
    testing_power(c(0.5, 0.5), coins, order = 2)
    fit_finite(1, finite_prior(list(dnorm, dexp)))
    finite_prior(coins, 1:2)
  })
})
