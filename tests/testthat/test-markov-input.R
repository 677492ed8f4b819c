count_matrix <- function(fit) {
  matrix(fit$counts, length(fit$states), byrow = TRUE)
}

test_that("nothing is joined across a gap or between sequences", {
  fit <- fit_markov(rbind(c("u", "v", NA, "u"), c("v", "v", "u", NA)))
  expect_identical(count_matrix(fit), rbind(c(0, 1), c(1, 1)))
  expect_identical(fit$n_gaps, 1)
  fit <- fit_markov(list(c(1, 2, 2, 1), c(2, 1), 1, c(10, 2, 10)))
  expect_identical(fit$states, c("1", "2", "10"))
  expect_identical(count_matrix(fit), rbind(c(0, 1, 0), c(2, 1, 1), c(0, 1, 0)))
})

test_that("unused levels, rows never left and moves never seen are kept", {
  levels <- c("lo", "mid", "hi")
  expect_identical(
    dimnames(transition_matrix(fit_markov(factor(
      c("lo", "hi", "lo", "lo"),
      levels
    )))),
    list(levels, levels)
  )
  visits <- list(c("home", "cart", "paid"), c("home", "home", "paid"))
  fit <- fit_markov(visits)
  expect_equal(unname(transition_matrix(fit)["paid", ]), rep(1 / 3, 3))
  expect_identical(c(confint(fit, 7:9)), rep(c(0, 1), each = 3))
  expect_output(print(fit), "Never left: \"paid\"")
  declared <- fit_markov(visits, absorbing = "paid", impossible = "cart->home")
  expect_identical(c(confint(declared, c(2, 7:9))), rep(c(0, 0, 0, 1), 2))
  expect_identical(
    declared,
    fit_markov(visits, prior = rbind(c(1, 0, 1), 1, c(0, 0, 1)) / 3)
  )
  expect_true(all(
    confint(fit_markov(rep(c("on", "off"), 4))) %*% c(-1, 1) > 0.5
  ))
})

test_that("many short sequences give one fit as a list, wide, or long in any order", {
  withr::local_seed(1)
  wide <- matrix(sample(c("a", "b", "c", NA), 4e5, TRUE), 1e5)
  fit <- fit_markov(wide)
  expect_equal(
    count_matrix(fit),
    unclass(table(wide[, -4], wide[, -1])),
    ignore_attr = TRUE
  )
  by_time <- data.frame(person = paste0("p", c(row(wide))), state = c(wide))
  held <- list(
    fit_markov(split(wide, row(wide))),
    fit_markov(as.data.frame(wide)),
    fit_markov(c(t(wide)), id = rep(1:1e5, each = 4)),
    fit_markov(by_time, id = "person"),
    fit_markov(data.frame(key = 1:1e5, wide), id = "key")
  )
  for (other in held) {
    expect_identical(
      other[c("counts", "states", "n_gaps", "n_sequences")],
      fit[c("counts", "states", "n_gaps", "n_sequences")]
    )
  }
})

test_that("factors count by their labels, and numbers however they are stored", {
  expected <- count_matrix(fit_markov(list(c("a", "b"), c("b", "c"))))
  expect_identical(
    count_matrix(fit_markov(list(factor(c("a", "b")), factor(c("b", "c"))))),
    expected
  )
  expect_identical(
    count_matrix(fit_markov(list(c("a", "b"), factor(c("b", "c"))))),
    expected
  )
  expect_identical(
    count_matrix(fit_markov(data.frame(
      factor(c("a", "b")),
      c("b", "c"),
      NA,
      ""
    ))),
    expected
  )
  expect_identical(
    fit_markov(c(1e5, 0, -0, 1e5))$counts,
    fit_markov(c(100000L, 0L, 0L, 100000L), c(0, 1e5))$counts
  )
  expect_identical(
    count_matrix(fit_markov(table(c("a", "b"), c("b", "c")))),
    expected
  )
  expect_identical(
    fit_markov(ts(c(0.2, 1.5, 1, NA)), breaks = 0:1)$states,
    c("(-Inf,0]", "(0,1]", "(1,Inf)")
  )
  expect_identical(
    count_matrix(fit_markov(c(0.2, 1.5, 1), breaks = 1)),
    rbind(c(0, 1), c(1, 0))
  )
})

test_that("names are kept as typed, and lookalikes are pointed out", {
  accented <- "caf\u00e9"
  odd <- c(accented, "{x}", "50%", iconv(accented, "UTF-8", "latin1"))
  expect_identical(fit_markov(odd)$states, c("50%", accented, "{x}"))
  expect_output(print(fit_markov(odd[2:3])), "{x}", fixed = TRUE)
  expect_warning(
    fit <- fit_markov(c("a", "A", "a ")),
    class = "credconf_warning_names"
  )
  expect_identical(fit$states, c("A", "a", "a "))
})

test_that("the public sequences have their published counts", {
  rain <- fit_markov(read_shared("data/alofi_rain.csv")$rain)
  expect_identical(rain$counts, c(362, 126, 60, 136, 90, 68, 50, 79, 124))
  expect_identical(
    nobs(fit_markov(read_shared("data/preproglucacon.csv")["base"])),
    1571
  )
  panel <- read_shared("data/holson_panel.csv")
  expect_identical(
    fit_markov(panel, id = "id")$counts,
    c(6562, 379, 9, 289, 1020, 219, 6, 174, 1342)
  )
  expect_refusal(fit_markov(panel), "input", "Column \"id\"")
  expect_refusal(fit_markov(unname(as.matrix(panel))), "input", "Column 1")
})

test_that("bad sequences and requests are refused", {
  fit <- fit_markov(c("a", "b", "a"), c("a", "b"))
  expect_refusals({
    fit_markov(c(0.3, 1.7, 0.2))
    fit_markov(1:9 / 2, breaks = 3)
    fit_markov(1:5000)
    fit_markov(data.frame(day = 1:8, state = rep(1:2, 4)))
    fit_markov(data.frame(who = c(1, 1), day = 1:2, state = "a"), id = "who")
    fit_markov(c("a", "b"), id = 1:3)
    fit_markov(c("a", "z"), states = c("a", "b"))
    fit_markov(list(list("a")))
    fit_markov(c(NA_character_, NA))
    fit_markov(c("a", "b", "a"), absorbing = "b")
    fit_markov(c("a", "b"), impossible = "b-a")
    fit_markov(c("a", "b"), prior = diag(3))
    fit_markov("a", counts = diag(2))
    fit_markov(counts = rbind(c(1, -1), 1))
    fit_markov(1:21, prior = choquet_prior())
    confint(fit_markov(counts = rbind(c(1, 0.5), 1)))
    confint(fit_markov(c("a", "b")), simultaneous = TRUE)
    coef(fit_markov(list(1:2, c(1, 3)), absorbing = 2:3), of = "stationary")
    predict(fit_markov(list(1:2, 2:1)))
    covers(confidence_set(fit), rbind(c(0.9, 0.2), c(0.1, 0.8)))
    bayes_test(fit, diag(3))
    bayes_test(
      fit_markov(1:2, impossible = "1->1"),
      matrix(0.5, 2, 2),
      epsilon = 0.1
    )
  })
})
