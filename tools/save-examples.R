# Saves a result of every kind, with its answers, as the test of a new storage
# format. It never overwrites the file of an earlier one.

source("tools/setup.R")
install_missing("withr")
install_checkout()
library(credconf)
source("tests/testthat/helper-examples.R")

results <- example_results()
file <- sprintf("tests/testthat/fixtures/format-%d.rds", results$sparse$format)
stopifnot(!file.exists(file))
saveRDS(
  list(results = results, answers = lapply(results, answers_of)),
  file,
  compress = "xz"
)
