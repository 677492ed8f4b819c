# A small fit of every kind.
example_fits <- function() {
  withr::local_seed(1)
  z <- c(a = 0.3, b = -1.1, c = 2.4, d = 6, e = NA)
  rain <- c(1, 1, 2, 2, 2, 1, 2, 1, 1, 1, 2, 1)
  list(
    sparse = fit_sparse_means(z),
    sparse_sized = fit_sparse_means(
      z,
      1:5 / 2,
      size_complexity(),
      slab_cauchy()
    ),
    multinomial = fit_multinomial(c(a = 5, b = 0, c = 12)),
    process = fit_distribution(
      datasets::precip,
      dirichlet_process(3),
      c(0, 100)
    ),
    tree = fit_distribution(datasets::precip, polya_tree(1, "norm", 35, 14)),
    mixture = fit_mixture(datasets::women$height, n_draws = 800),
    markov = fit_markov(rain, 1:2),
    choquet = fit_markov(rain, 1:2, choquet_prior()),
    linear = fit_regression(
      mpg ~ wt + factor(cyl),
      datasets::mtcars,
      g_prior(32)
    ),
    curve = fit_regression(
      dist ~ speed,
      datasets::cars,
      series_prior(2, 8),
      15
    ),
    location = fit_boundary(datasets::randu$x, 1),
    boundary = fit_boundary(datasets::randu$x),
    finite = fit_finite(c(4, 9), cbind(a = 1:9, b = 9:1) / 10),
    model = fit_model(
      heavy_tail_model(),
      c(2, 3, 2, 7, 2, 40),
      stats::runif(100, 1, 2)
    )
  )
}

# Those fits, and a result of every other kind.
example_results <- function(fits = example_fits()) {
  withr::local_seed(1)
  c(
    fits,
    list(
      interval = confint(fits$sparse),
      ball = confidence_set(fits$sparse),
      enlarged = enlarge(credible_set(fits$markov), 0.1),
      theorem_ball = confidence_set(fits$multinomial, method = "theorem"),
      theorem_set = confidence_set(fits$finite, method = "theorem"),
      ratio_set = confidence_set(fits$markov),
      likelihood_set = confidence_set(fits$model),
      band = confidence_set(fits$process),
      density_ball = credible_set(fits$mixture, metric = "hellinger"),
      ellipsoid = confidence_set(fits$linear),
      test = bayes_test(fits$sparse),
      hoeffding = hoeffding_test(fits$markov, matrix(0.5, 2, 2), 0.1),
      summary = summary(fits$multinomial),
      audit = audit_coverage(
        c(0.5, 0.5),
        function(p) c(3, 4),
        fit_multinomial,
        2
      ),
      table = testing_power(c(0.5, 0.5), c(0.8, 0.2))
    )
  )
}

# The numbers that a user can get from a result, without the generator's help.
answers_of <- function(x) {
  in_set <- function(points) {
    vapply(points, function(point) covers(x, point), NA)
  }
  shares <- 1:19 / 20
  if (inherits(x, "credconf_fit")) {
    table <- tidy(x)
    c(
      unlist(table[-1]),
      nobs(x),
      unlist(confidence_set(x)[c("radius", "lower", "upper", "depth")])
    )
  } else if (inherits(x, "credconf_density_ball")) {
    in_set(lapply(60:70, function(mean) function(x) stats::dnorm(x, mean, 4.5)))
  } else if (inherits(x, "credconf_ball")) {
    c(enlarge(x, 0.01)$radius, covers(x, x$center))
  } else if (inherits(x, "credconf_band")) {
    in_set(lapply(30:42, function(mean) function(x) stats::pnorm(x, mean, 13)))
  } else if (inherits(x, "credconf_likelihood_set")) {
    in_set(1 + 4 * shares)
  } else if (inherits(x, "credconf_set")) {
    in_set(lapply(shares, function(p) {
      rep(c(p, 1 - p), 1 + inherits(x, "credconf_ratio_set"))
    }))
  } else {
    rapply(list(unclass(x)), as.double, c("numeric", "matrix"), how = "unlist")
  }
}

# What `code` gives in a new R process that has loaded the package.
in_new_r <- function(code, data = NULL, shell = "") {
  files <- file.path(withr::local_tempdir(), c("data.rds", "script.R"))
  saveRDS(data, files[1])
  writeLines(
    deparse(bquote({
      .libPaths(.(.libPaths()))
      library(credconf)
      data <- readRDS(.(files[1]))
      saveRDS(.(substitute(code)), .(files[1]))
    })),
    files[2]
  )
  withr::local_envvar(R_TESTS = "")
  stopifnot(
    system(paste0(
      shell,
      shQuote(file.path(R.home("bin"), "Rscript")),
      " ",
      shQuote(files[2])
    )) ==
      0
  )
  readRDS(files[1])
}
