local_null_device <- function(frame = parent.frame()) {
  withr::local_pdf(NULL, .local_envir = frame)
}

test_that("a chart of many parameters shows the extremes, in order, with their intervals", {
  withr::local_seed(1)
  z <- c(NA, rnorm(1e4, sparse_truth(1e4, 100, 5)))
  fit <- fit_sparse_means(z)
  chart <- fit_chart(fit, NULL, 0.9, FALSE)
  expect_lte(length(chart$rows), 100)
  expect_false(is.unsorted(z[chart$rows]))
  expect_identical(range(z[chart$rows]), range(z, na.rm = TRUE))
  expect_close(chart$bars[[1]], confint(fit, chart$rows, 0.9))
  expect_close(chart$bars[[2]], credible_interval(fit, chart$rows, 0.9))
})

test_that("every result plots, with odd rows and names, and leaves the settings alone", {
  local_null_device()
  fit <- fit_sparse_means(
    c(`a very long name indeed` = 1, `x^2 {` = NA, `%s` = 5, d = 0),
    c(1, 1, 1, Inf)
  )
  band <- new_band(
    1:2,
    c(0, 0.2, 0.6),
    c(0.3, 0.7, 1),
    credible_claim("a test", 0.9)
  )
  settings <- function() graphics::par(c("mar", "las", "fg", "xpd", "cex"))
  before <- settings()
  results <- list(
    fit,
    fit_sparse_means(2),
    confint(fit),
    credible_interval(fit),
    confint(fit, 2),
    confint(fit_sparse_means(seq(-3, 3, by = 0.01))),
    credible_set(fit),
    confidence_set(fit),
    band,
    enlarge(band, 0.1)
  )
  for (result in results) {
    expect_identical(
      expect_silent(plot(result, main = "Title", ylab = quote(theta))),
      result
    )
  }
  expect_identical(settings(), before)
})

test_that("autoplot() draws the same intervals", {
  skip_if_not_installed("ggplot2")
  local_null_device()
  fit <- fit_sparse_means(c(a = 1, b = 5, c = -2))
  plot <- ggplot2::autoplot(fit)
  bars <- ggplot2::layer_data(plot, 1)
  expect_close(
    cbind(bars$ymin, bars$ymax),
    rbind(confint(fit), credible_interval(fit))
  )
  expect_silent(print(plot))
})

test_that("shortened names keep the ends that tell a factor's levels apart", {
  expect_identical(
    shortened(c("wt", "factor(cyl)6", "factor(cyl)8"), 11),
    c("wt", "fact...cyl)6", "fact...cyl)8")
  )
})
