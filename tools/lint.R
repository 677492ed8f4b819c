# Lints all R code. lintr and the newer packages that it needs get a library of
# their own, so that the tests still run on the system's.

source("tools/setup.R")
install_missing("testthat")
use_library(file.path(tools::R_user_dir("credconf", "cache"), "lint"))
if (!dir.exists(file.path(.libPaths()[1], "lintr"))) {
  install.packages("lintr", Ncpus = 2)
}
install_checkout()

# Names that tests and benchmarks get from testthat and from their helpers.
library(testthat)
helpers <- c(
  Sys.glob("tests/testthat/helper-*.R"),
  "bench/harness.R",
  "bench/cases.R"
)
defined <- sub(
  " <- .*",
  "",
  grep("^\\w+ <- ", unlist(lapply(helpers, readLines)), value = TRUE)
)
for (name in defined) {
  assign(name, function(...) NULL)
}

lints <- lintr::lint_dir(".")
print(lints)
quit(status = as.integer(length(lints) > 0))
