# Every partition of n points, as a row of cluster numbers.
all_partitions <- function(n) {
  Reduce(
    function(rows, i) {
      do.call(
        rbind,
        apply(rows, 1, simplify = FALSE, function(row) {
          t(vapply(seq_len(max(row) + 1), function(k) c(row, k), numeric(i)))
        })
      )
    },
    seq_len(n)[-1],
    matrix(1)
  )
}


log_joint_normal <- function(z, covariance) {
  -(length(z) *
    log(2 * pi) +
    c(determinant(covariance)$modulus) +
    sum(z * solve(covariance, z))) /
    2
}

# The prior mass of a partition times the density of `z` under it, with each
# variance integrated out on a grid.
partition_mass <- function(cluster, z, prior) {
  variance <- exp(seq(-9, 9, by = 0.2))
  weight <- 0.2 * dgamma(1 / variance, prior$shape, prior$rate) / variance
  integrated <- function(own) {
    together <- prior$spread^2 * outer(cluster[own], cluster[own], `==`)
    sum(
      weight *
        vapply(
          variance,
          function(v) {
            scale <- if (prior$shared) 1 else v * prior$shape / prior$rate
            exp(log_joint_normal(
              z[own],
              diag(v, length(own)) + scale * together
            ))
          },
          0
        )
    )
  }
  groups <- split(seq_along(z), if (prior$shared) 1 else cluster)
  prod(
    prior$concentration * gamma(tabulate(cluster)),
    vapply(groups, integrated, 0)
  )
}

five <- c(-1.9, -1.2, 0.1, 2.2, 2.5)

for (variance in c("own", "shared")) {
  test_that(
    paste("five points match their 52 partitions, with", variance, "variances"),
    {
      fit <- fit_mixture(
        five,
        variance,
        concentration = 1.5,
        n_draws = 1e5,
        thin = 2
      )
      z <- (five - fit$location) / fit$unit
      partitions <- all_partitions(5)
      expect_equal(nrow(partitions), 52)
      mass <- apply(partitions, 1, partition_mass, z, fit$prior)
      exact <- tapply(mass, apply(partitions, 1, max), sum) / sum(mass)
      expect_frequency(cluster_count(fit), exact, 4e4)

      # The mean density is the ratio of the masses with and without a sixth
      # point.
      at <- 1.4
      with_sixth <- apply(
        all_partitions(6),
        1,
        partition_mass,
        c(z, (at - fit$location) / fit$unit),
        fit$prior
      )
      set.seed(1)
      expect_close(
        mean(sample_posterior(fit, 5e4, of = "density", at = at)),
        sum(with_sixth) / sum(mass) / (5 + 1.5) / fit$unit,
        relative = 0.02
      )
    }
  )

  test_that(
    paste(
      "data from the prior give back its clusters, with",
      variance,
      "variances"
    ),
    {
      # At this size splits and merges do much of the mixing.
      prior <- fit_mixture(five, variance)$prior
      set.seed(2)
      counts <- replicate(600, {
        cluster <- Reduce(
          function(seen, i) {
            c(seen, sample.int(max(seen) + 1, 1, prob = c(tabulate(seen), 1)))
          },
          2:60,
          1
        )
        v <- 1 / rgamma(max(cluster), prior$shape, prior$rate)
        v[prior$shared] <- v[1]
        scale <- if (prior$shared) 1 else v * prior$shape / prior$rate
        center <- rnorm(max(cluster), 0, prior$spread * sqrt(scale))
        z <- sort(rnorm(60, center[cluster], sqrt(v[cluster])))
        c(
          max(cluster),
          mean(sample_mixture(z, prior, c(20, 100, 2), draw_seed())$n_clusters)
        )
      })
      error <- counts[2, ] - counts[1, ]
      expect_lt(abs(mean(error)), 4 * sd(error) / sqrt(600))
      expect_lt(abs(cor(error, counts[2, ])), 4 / sqrt(600))
    }
  )
}

test_that("the sketch changes how well chains mix, and not their law", {
  z <- sort(c(scale(faithful$eruptions)))
  prior <- fit_mixture(five)$prior
  watched <- function(coarseness) {
    sample_mixture(z, prior, c(2500, 500, 4), c(1, 1), coarseness)$watched
  }
  whole <- watched(0)
  coarse <- watched(2.5)
  effective <- chain_diagnostics(coarse, n_chains)$ess
  expect_gt(effective, 200)
  error <- (colMeans(coarse) - colMeans(whole)) / apply(whole, 2, sd)
  expect_lt(max(abs(error)), 4.5 * sqrt(2 / effective))
})

for (variance in c("own", "shared")) {
  test_that(
    paste("chains mix on a large sample, with", variance, "variances"),
    {
      z <- withr::with_seed(6, rnorm(3000))
      fit <- expect_silent(fit_mixture(z, variance, n_draws = 2000, thin = 2))
      expect_close(
        c(coef(fit, of = "density", at = -1:1)),
        dnorm(-1:1, mean(z), sd(z)),
        relative = 0.04
      )
    }
  )
}

test_that("groups that are far apart are found", {
  set.seed(3)
  group <- sample(3, 300, TRUE)
  fit <- fit_mixture(c(rnorm(300, 12 * group), NA))
  expect_equal(unname(cluster_partition(fit)), c(group, NA))
  expect_equal(sum(cluster_count(fit)[1:2]), 0)
  expect_equal(glance(fit)$n_missing, 1)
})

test_that("the eruptions of Old Faithful are short or long", {
  cluster <- cluster_partition(fit_mixture(faithful$eruptions))
  expect_gte(sum(utils::tail(sort(table(cluster)), 2)), 265)
})

test_that("a mixture does not depend on units, order or threads", {
  fit <- fit_mixture(faithful$waiting)
  withr::local_options(credconf.threads = 1)
  moved <- fit_mixture(rev(faithful$waiting) * 1024)
  expect_equal(cluster_count(moved), cluster_count(fit))
  expect_equal(
    unname(coef(moved, of = "quantile", at = 0.3)),
    1024 * unname(coef(fit, of = "quantile", at = 0.3))
  )
})

test_that("the band covers a law that is no normal mixture", {
  set.seed(4)
  truth <- function(x) pbinom(x, 3, 0.5)
  covered <- replicate(20, {
    fit <- fit_mixture(rbinom(100, 3, 0.5), n_draws = 1000)
    c(covers(confidence_set(fit), truth), covers(credible_set(fit), truth))
  })
  expect_covers_often(covered[1, ], 0.95)
  expect_lt(mean(covered[2, ]), 0.5)
})

test_that("a Hellinger ball holds the densities within its radius", {
  set.seed(5)
  ball <- credible_set(fit_mixture(rnorm(400)), metric = "hellinger")
  shifted <- function(x) dnorm(x, 1)
  expect_true(covers(ball, dnorm))
  expect_false(covers(ball, shifted))
  expect_true(covers(enlarge(ball, 0.6), shifted))
})

test_that("a mixture refuses what it cannot do", {
  fit <- fit_mixture(five)
  expect_refusals({
    confint(fit, of = "density", at = 0)
    confidence_set(fit, metric = "hellinger")
    fit_mixture(five, variance = "equal")
    fit_mixture(five, concentration = 0)
    fit_mixture(c(five, Inf))
    fit_mixture(letters)
    fit_mixture(seq_len(2e6 + 1))
    cluster_count(fit_distribution(five))
  })
})
