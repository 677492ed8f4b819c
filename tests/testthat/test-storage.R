results <- example_results()
answers <- lapply(results, answers_of)

test_that("every result gives the same answers in a new R", {
  environment(answers_of) <- globalenv()
  expect_equal(
    in_new_r(
      lapply(data$results, data$answers_of),
      list(results = results, answers_of = answers_of)
    ),
    answers,
    tolerance = 1e-12
  )
  expect_gt(min(lengths(answers)), 1)
})

# tools/save-examples.R wrote this file. Never write it again: a new format gets
# a file of its own.
test_that("what was saved in format 1 still opens, whole", {
  saved <- readRDS(test_path("fixtures", "format-1.rds"))
  withr::local_pdf(NULL)
  for (name in names(saved$results)) {
    result <- saved$results[[name]]
    expect_equal(
      answers_of(result),
      saved$answers[[name]],
      tolerance = 1e-6,
      label = name
    )
    expect_output(print(result), "<credconf")
    if (inherits(result, "credconf_fit")) {
      expect_identical(plot(result), result)
      expect_identical(
        colnames(sample_posterior(result, 2)),
        names(coef(result))
      )
    }
  }
  expect_length(saved$results, 29)
})

test_that("every fit works in forked processes, after threads have run here", {
  skip_on_os("windows")
  divergence(diag(300))
  jobs <- lapply(1:2, function(job) {
    parallel::mcparallel(
      parallel::mclapply(example_fits(), answers_of, mc.cores = job),
      name = job
    )
  })
  for (job in jobs) {
    expect_identical(
      parallel::mccollect(job, wait = FALSE, timeout = 600)[[1]],
      answers[1:14]
    )
  }
})

test_that("draws that cannot fit in memory are refused by name", {
  skip_on_os(c("windows", "mac", "solaris"))
  refusal <- function() {
    tryCatch(
      sample_posterior(fit_multinomial(1:1000), 9e5),
      credconf_error_limit = conditionMessage
    )
  }
  environment(refusal) <- globalenv()
  # A sanitizer reserves more address space than any cap allows.
  cap <- if (grepl("asan", Sys.getenv("LD_PRELOAD"))) {
    "R_MAX_VSIZE=2G "
  } else {
    "ulimit -v 2000000; "
  }
  expect_match(
    in_new_r(data(), refusal, cap),
    "900,000 draws for 1,000 parameters would take 7.2 GB"
  )
})
