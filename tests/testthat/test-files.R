# Each fitter on files as people and spreadsheets save them, through read.csv().

survey <- withr::with_seed(
  1,
  data.frame(
    value = round(rnorm(40), 2),
    dose = round(runif(40, 1, 9), 1),
    count = rpois(40, 1000),
    state = sample(c("dry", "wet"), 40, TRUE)
  )
)

fitters <- list(
  sparse = function(data) fit_sparse_means(data$value),
  counts = function(data) fit_multinomial(data$count),
  observations = function(data) fit_multinomial(data$state),
  distribution = function(data) fit_distribution(data$value),
  mixture = function(data) fit_mixture(data$value, n_draws = 1000),
  markov = function(data) fit_markov(data$state),
  binned = function(data) fit_markov(data$value, breaks = 0),
  linear = function(data) fit_regression(value ~ dose + state, data),
  predictor = function(data) fit_regression(count ~ dose, data),
  curve = function(data) fit_regression(value ~ dose, data, series_prior()),
  boundary = function(data) fit_boundary(data$dose, 10),
  finite = function(data) {
    fit_finite(data$state, cbind(dry = 1:9, wet = 9:1) / 10)
  },
  model = function(data) {
    fit_model(heavy_tail_model(), data$count, seq(1, 1.1, by = 0.005))
  }
)

lines_of <- function(data, ...) {
  capture.output(write.table(data, row.names = FALSE, ...))
}

# The estimates, or the message of one of our errors.
outcome_of <- function(fitter, lines, ending = "\n") {
  file <- withr::local_tempfile()
  writeBin(charToRaw(paste0(lines, ending, collapse = "")), file)
  tryCatch(
    na.omit(unname(coef(fitter(read.csv(file)))))[],
    credconf_error = conditionMessage
  )
}

clean <- lines_of(survey, sep = ",", quote = FALSE)
expected <- lapply(fitters, outcome_of, clean)

with_cell <- function(column, text) {
  survey[40, column] <- text
  lines_of(survey, sep = ",")
}

test_that("harmless differences change no result", {
  expect_true(all(vapply(expected, is.numeric, NA)))
  expect_identical(lapply(fitters, outcome_of, clean, "\r\n"), expected)
  quoted_cells <- lines_of(
    as.data.frame(lapply(survey, as.character)),
    sep = ","
  )
  for (lines in list(
    quoted_cells,
    c(clean, "", ""),
    paste0(clean, ","),
    gsub(",([0-9])", ", \\1", clean)
  )) {
    expect_identical(lapply(fitters, outcome_of, lines), expected)
  }
})

test_that("other habits give the clean result, or an error that names the cause", {
  thousands <- transform(
    survey,
    count = format(count, big.mark = ",", trim = TRUE)
  )
  habits <- list(
    `is NA` = c(clean, ",,,", ",,,"),
    `dec = ","` = lines_of(
      transform(
        survey,
        value = chartr(".", ",", value),
        dose = chartr(".", ",", dose)
      ),
      sep = ","
    ),
    `NULL|semicolons` = lines_of(survey, sep = ";"),
    `NULL` = c("Survey of May,,,", clean),
    `"1,0` = lines_of(thousands, sep = ","),
    `%"` = lines_of(transform(survey, dose = paste0(dose, "%")), sep = ",")
  )
  for (i in seq_along(habits)) {
    for (name in names(fitters)) {
      outcome <- outcome_of(fitters[[name]], habits[[i]])
      if (is.character(outcome)) {
        expect_match(
          outcome,
          paste0(names(habits)[i], "|not found"),
          label = name
        )
      } else {
        expect_equal(
          c(outcome),
          c(expected[[name]]),
          label = paste(name, names(habits)[i])
        )
      }
    }
  }
})

test_that("a mark for a missing value is never taken for a category", {
  uses <- list(
    dose = c("linear", "predictor", "curve", "boundary"),
    state = c("observations", "markov", "linear", "finite"),
    count = "counts"
  )
  for (mark in c("n/a", "#N/A", "NULL", "#DIV/0!")) {
    for (column in names(uses)) {
      outcomes <- vapply(
        fitters[uses[[column]]],
        outcome_of,
        "",
        with_cell(column, mark)
      )
      expect_match(outcomes, mark, fixed = TRUE)
    }
  }
  expect_match(
    outcome_of(fitters$predictor, with_cell("dose", "<1")),
    "read as text"
  )
  expect_equal(
    c(outcome_of(fitters$linear, with_cell("state", ""))),
    c(outcome_of(fitters$linear, clean[-41]))
  )
  expect_named(coef(fit_multinomial(factor(c("n/a", "yes")))), c("n/a", "yes"))
  expect_length(coef(fit_multinomial(rep(c("1", "2", "3+"), 5))), 3)
})

test_that("counts that hold their own total are refused", {
  expect_refusal(
    fit_multinomial(c(a = 3, b = 4, Total = 7)),
    "input",
    "own total"
  )
  expect_refusal(
    fit_multinomial(addmargins(occupationalStatus)),
    "input",
    "own total"
  )
  expect_refusal(
    fit_markov(counts = addmargins(occupationalStatus)),
    "input",
    "own total"
  )
  expect_length(coef(fit_multinomial(c(none = 3, some = 4, all = 6))), 3)
})
