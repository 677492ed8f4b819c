library(testthat)
library(credconf)

test_check("credconf")
