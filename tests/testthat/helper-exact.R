# Exact answers in plain R, which share no code with the package.

log_slab_density <- function(slab, theta) {
  switch(
    slab$family,
    laplace = dexp(abs(theta), slab$parameter, log = TRUE) - log(2),
    cauchy = dcauchy(theta, 0, slab$parameter, log = TRUE),
    normal = dnorm(theta, 0, slab$parameter, log = TRUE)
  )
}

# The integral of g(theta) times the slab's density and the likelihood ratio
# against theta = 0, over theta <= upto. For |x / se| up to about 35.
slab_integral <- function(x, se, slab, g = function(theta) 1, upto = Inf) {
  integrand <- function(theta) {
    g(theta) *
      exp(log_slab_density(slab, theta) + theta * (x - theta / 2) / se^2)
  }
  width <- if (slab$family == "laplace") 1 / slab$parameter else slab$parameter
  ends <- c(min(x, 0) - 14 * se, min(max(x, 0) + 14 * se, upto))
  cuts <- c(
    0,
    seq(ends[1], max(ends), by = se),
    outer(c(-1, 1), width * 2^(-2:60))
  )
  cuts <- sort(unique(c(ends, cuts[cuts > ends[1] & cuts < ends[2]])))
  sum(mapply(
    function(from, to) {
      integrate(
        integrand,
        from,
        to,
        rel.tol = 1e-13,
        abs.tol = 0,
        stop.on.error = FALSE
      )$value
    },
    cuts[-length(cuts)],
    cuts[-1]
  ))
}

# The posterior mean of g(theta), given the slab.
slab_expectation <- function(x, se, slab, g = function(theta) 1, upto = Inf) {
  slab_integral(x, se, slab, g, upto) / slab_integral(x, se, slab)
}

beta_binomial_log_prior <- function(n, a, b) {
  lchoose(n, 0:n) + lbeta(a + 0:n, b + n:0) - lbeta(a, b)
}

# The posterior of all 2^n supports.
enumerate_supports <- function(x, se, slab, log_prior) {
  n <- length(x)
  log_factor <- log(mapply(slab_integral, x, se, MoreArgs = list(slab = slab)))
  supports <- unname(as.matrix(expand.grid(rep(list(0:1), n))))
  size <- rowSums(supports)
  mass <- exp(
    log_prior[size + 1] - lchoose(n, size) + drop(supports %*% log_factor)
  )
  probability <- mass / sum(mass)
  list(
    supports = supports,
    probability = probability,
    mass = mass,
    inclusion = drop(probability %*% supports),
    size = as.vector(tapply(probability, size, sum))
  )
}

add_logs <- function(a, b) {
  larger <- pmax(a, b)
  ifelse(larger == -Inf, -Inf, larger + log1p(exp(-abs(a - b))))
}

# The posterior of the size, and some inclusion probabilities, in O(n^2) time.
recurse_sizes <- function(log_factor, log_prior, rows = integer()) {
  n <- length(log_factor)
  log_symmetric <- function(terms) {
    Reduce(
      function(sums, term) add_logs(c(sums, -Inf), c(-Inf, sums + term)),
      terms,
      0
    )
  }
  per_set <- log_prior - lchoose(n, 0:n)
  log_mass <- per_set + log_symmetric(log_factor)
  log_total <- Reduce(add_logs, log_mass)
  list(
    size = exp(log_mass - log_total),
    inclusion = vapply(
      rows,
      function(i) {
        sum(exp(
          log_factor[i] +
            per_set[-1] +
            log_symmetric(log_factor[-i]) -
            log_total
        ))
      },
      0
    )
  )
}

normal_log_factor <- function(z, sd) {
  dnorm(z, 0, sqrt(1 + sd^2), log = TRUE) - dnorm(z, log = TRUE)
}

# Under a Laplace slab of rate 1/2, the log marginal density of z from each
# side.
laplace_sides <- function(z) {
  side <- function(z) {
    log(1 / 4) + 1 / 8 - z / 2 + pnorm(z - 1 / 2, log.p = TRUE)
  }
  list(positive = side(z), negative = side(-z))
}

# The z that theta accepts in Pratt's construction.
pratt_acceptance <- function(theta, alpha) {
  log_ratio <- function(z) {
    marginal <- Reduce(add_logs, laplace_sides(z), dnorm(z, log = TRUE))
    dnorm(z - theta, log = TRUE) - marginal
  }
  ends <- function(split) {
    theta +
      c(1, -1) *
        qnorm(log(alpha) + plogis(c(split, -split), log.p = TRUE), log.p = TRUE)
  }
  ends(
    uniroot(
      function(split) diff(log_ratio(ends(split))),
      c(-800, 800),
      tol = 1e-13
    )$root
  )
}

# c(theta) of the ball's proof, with the rule found by Tweedie's formula.
exact_risk_cgf <- function(theta, odds, lambda, k) {
  rule <- function(z) {
    sides <- laplace_sides(z)
    slab <- add_logs(sides$positive, sides$negative)
    plogis(log(odds) + slab - dnorm(z, log = TRUE)) *
      (z - tanh((sides$positive - sides$negative) / 2) / 2)
  }
  z <- seq(-30, max(theta) + 30, by = 0.05)
  rise <- function(h) rule(z + h) - rule(z - h)
  slope <- (8 * rise(1e-3) - rise(2e-3)) / 12e-3
  f <- rule(z)
  risk <- (f - z)^2 + 2 * slope - 1
  vapply(
    theta,
    function(at) {
      log(
        0.05 *
          sum(exp(lambda * ((f - at)^2 - k * risk) + dnorm(z, at, log = TRUE)))
      )
    },
    0
  )
}

# P(lower(Z) <= theta <= upper(Z)), for limits that rise along a fine grid of z.
integrated_coverage <- function(z, limits, theta) {
  crossing <- function(limit, left_open) {
    i <- findInterval(theta, limit, left.open = left_open)
    z[i] + (z[i + 1] - z[i]) * (theta - limit[i]) / (limit[i + 1] - limit[i])
  }
  pnorm(crossing(limits[, 1], FALSE) - theta) -
    pnorm(crossing(limits[, 2], TRUE) - theta)
}
