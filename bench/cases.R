# The inputs and calls of every-function.R.
#
# A case has three `sizes`: small, usual, and ten times that. Its `setup` makes
# data of size `n`, and its `calls` then run in order, so that later ones can use
# the `fit` of the first.

new_case <- function(sizes, setup, ..., shared = list()) {
  calls <- eval(substitute(alist(...)))
  list(
    sizes = sizes,
    setup = substitute(setup),
    calls = c(calls[1], shared, calls[-1])
  )
}

verbs <- alist(
  capture.output(print(fit)),
  capture.output(summary(fit)),
  plot(fit),
  ggplot2::ggplotGrob(ggplot2::autoplot(fit)),
  estimate <- coef(fit),
  tidy(fit),
  glance(fit),
  credible_interval(fit),
  sample_posterior(fit, 100),
  posterior::as_draws(fit, 100),
  credible_set(fit),
  set <- confidence_set(fit),
  confidence_set(fit, 0.999999),
  capture.output(print(set))
)
with_intervals <- c(
  verbs,
  alist(
    intervals <- confint(fit),
    confint(fit, level = 0.5),
    confint(fit, level = 0.999999, simultaneous = TRUE),
    capture.output(print(intervals)),
    plot(intervals),
    covers(intervals, estimate),
    enlarge(intervals, 0.1)
  )
)
with_ball <- c(
  with_intervals,
  alist(plot(set), covers(set, estimate), enlarge(set, 0.1))
)
of_sparse <- c(
  with_ball,
  alist(
    inclusion(fit),
    signal_count(fit),
    marginal_cdf(fit, 1),
    marginal_quantile(fit, 0.3),
    bayes_test(fit)
  )
)
of_counts <- c(
  with_ball,
  alist(
    confint(fit, of = "entropy"),
    confint(fit, method = "anytime"),
    confidence_set(fit, method = "theorem"),
    bayes_test(fit, estimate)
  )
)
of_sample <- c(
  with_intervals,
  alist(
    plot(set),
    covers(set, pnorm),
    enlarge(set, 0.1),
    confint(fit, of = "cdf", at = 1:5),
    credible_interval(fit, of = "mean"),
    predict(fit, 1:5),
    simulate(fit),
    bayes_test(fit, pnorm),
    bayes_test(fit, rev(x))
  )
)
of_chain <- c(
  with_intervals,
  alist(
    covers(set, estimate),
    p <- transition_matrix(fit),
    confint(fit, of = "stationary"),
    predict(fit, 10),
    simulate(fit),
    bayes_test(fit, p),
    hoeffding_test(fit, p, 0.05)
  )
)

cases <- list(
  `Sparse means, dense, Cauchy` = new_case(
    c(100, 5e4, 5e5),
    x <- rnorm(n, 3 * rt(n, 3)),
    fit <- fit_sparse_means(x, 1, size_beta_binomial(1, 1), slab_cauchy()),
    shared = of_sparse
  ),
  `Sparse means, very unequal se` = new_case(
    c(100, 5e4, 5e5),
    {
      se <- exp(rnorm(n, 0, 2))
      x <- rnorm(n, 4 * rbinom(n, 1, 0.05), se)
    },
    fit <- fit_sparse_means(x, se, size_complexity(), slab_laplace()),
    fit_sparse_means(x, se, size_custom(function(k) -k), slab_normal()),
    shared = of_sparse
  ),
  `Multinomial, 1e9 counts in n cells` = new_case(
    c(5, 500, 5000),
    x <- c(rmultinom(1, 1e9, rexp(n)^3)),
    fit <- fit_multinomial(x),
    shared = of_counts
  ),
  `Multinomial, n letters` = new_case(
    c(100, 2e5, 2e6),
    x <- sample(letters, n, TRUE, 1:26),
    fit <- fit_multinomial(x, categories = letters),
    shared = of_counts
  ),
  `Dirichlet process, heavy ties` = new_case(
    c(100, 5e4, 5e5),
    x <- rpois(n, 3),
    fit <- fit_distribution(x, dirichlet_process(2.5), c(0, 50)),
    confint(fit, of = "mean"),
    shared = of_sample
  ),
  `Polya tree, heavy tails` = new_case(
    c(100, 5e4, 5e5),
    x <- rt(n, 2),
    fit <- fit_distribution(x, polya_tree()),
    plot(fit, "density"),
    shared = of_sample
  ),
  `Mixture, skewed` = new_case(
    c(100, 500, 5000),
    x <- rgamma(n, 3) + 8 * rbinom(n, 1, 0.3),
    fit <- fit_mixture(x),
    cluster_count(fit),
    cluster_partition(fit),
    credible_set(fit, metric = "hellinger"),
    shared = of_sample
  ),
  `Markov, 4 states` = new_case(
    c(100, 2e5, 2e6),
    x <- letters[cumsum(rbinom(n, 3, 0.3)) %% 4 + 1],
    fit <- fit_markov(x, letters[1:4]),
    bayes_test(fit, matrix(0.25, 4, 4), 0.05),
    fit_markov(x, prior = choquet_prior()),
    shared = of_chain
  ),
  `Markov, n cells` = new_case(
    c(36, 2500, 25000),
    x <- factor(cumsum(rgeom(20 * n, 0.2)) %% round(sqrt(n))),
    fit <- fit_markov(x),
    shared = of_chain
  ),
  `Linear model, a factor` = new_case(
    c(100, 5e4, 5e5),
    data <- data.frame(
      y = rnorm(n),
      x = rexp(n),
      group = sample(letters[1:8], n, TRUE)
    ),
    fit <- fit_regression(y ~ x * group, data, g_prior(n)),
    predict(fit, data),
    bayes_test(fit),
    shared = with_ball
  ),
  Curve = new_case(
    c(100, 1e4, 1e5),
    data <- transform(
      data.frame(x = rbeta(n, 1, 3)),
      y = rnorm(n, abs(sin(9 * x)))
    ),
    fit <- fit_regression(y ~ x, data, series_prior(), 1),
    predict(fit, data),
    covers(set, estimate),
    shared = verbs
  ),
  Boundary = new_case(
    c(100, 5e4, 5e5),
    x <- sqrt(runif(n, 1, 4)),
    fit <- fit_boundary(x),
    fit_boundary(x, 1),
    shared = with_ball
  ),
  `Finite prior, n candidates` = new_case(
    c(20, 2e4, 2e5),
    {
      laws <- prop.table(matrix(rexp(10 * n), n), 1)
      x <- rmultinom(1, 500, laws[1, ])[, 1]
    },
    fit <- fit_finite(x, finite_prior(laws)),
    candidate_weights(fit),
    bayes_test(fit, 1),
    confidence_set(fit, method = "theorem"),
    freedman_prior(laws[1, ], laws[1:(n / 10), ]),
    net_prior(laws, 0.3),
    shared = with_ball
  ),
  `Heavy tails` = new_case(
    c(50, 1000, 1e4),
    x <- 2 + rgeom(n, 0.3),
    fit <- fit_model(heavy_tail_model(), x),
    covers(set, estimate),
    bayes_test(fit, function(theta) theta < 1.1),
    shared = with_intervals
  ),
  `Own model, gamma` = new_case(
    c(20, 100, 1000),
    {
      x <- rgamma(n, 3, 2)
      model <- bayes_model(
        function(theta, data) sum(dgamma(data, theta[1], theta[2], log = TRUE)),
        function(theta) sum(dexp(theta, 0.1, log = TRUE)),
        function(n) cbind(shape = rexp(n, 0.1), rate = rexp(n, 0.1)),
        lower = 0
      )
    },
    fit <- fit_model(model, x),
    covers(set, estimate),
    bayes_test(fit, function(theta) theta[1] < 2),
    bayes_model(
      model$log_likelihood,
      model$log_prior,
      model$sample_prior,
      lower = 0
    ),
    shared = with_intervals
  ),
  `Theory, n candidates` = new_case(
    c(10, 100, 1000),
    {
      laws <- t(sapply(ppoints(n), dbinom, x = 0:2, size = 2))
      truth <- c(0.26, 0.48, 0.26)
      near <- abs(ppoints(n) - 0.5) < 0.1
      far <- ppoints(n) > 0.7
    },
    divergence(laws, type = "kl"),
    hellinger_transform(laws),
    testing_power(truth, laws[far, ], laws[near, ]),
    minimax_test(laws[near, ], laws[far, ], 100),
    best_test(laws, near, far, 1:5 * 20),
    table <- posterior_bounds(truth, laws, near, far, 1:5 * 20),
    capture.output(print(table)),
    plot(table),
    prior_mass(truth, laws, 0.01),
    covering_number(laws, 2^-(1:4)),
    remote_contiguity(truth, laws, 0.05, 10^(1:4))
  ),
  `Theory, n cells` = new_case(
    c(3, 10, 100),
    truth <- prop.table(rexp(n)),
    prior_mass(truth, 1, 1e-4),
    prior_mass(truth, 1, 0.01, "hellinger"),
    remote_contiguity(truth, 1, function(n) 1 / n, 10^(2:4))
  ),
  `Simulation, n replicates` = new_case(
    c(20, 200, 2000),
    draw <- function(p, n = 50) rmultinom(1, n, p),
    audit <- audit_coverage(1:3 / 6, draw, fit_multinomial, n),
    capture.output(print(audit)),
    plot(audit),
    contraction(1:3 / 6, draw, fit_multinomial, 10^(1:3), n)
  )
)
