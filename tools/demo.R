# Installs credconf, and runs it on the prostate study of Singh et al. (2002).

source("tools/setup.R")
install_missing("sda")
install_checkout(.libPaths()[1])
library(credconf)

data(singh2002, package = "sda")
statistic <- apply(singh2002$x, 2, function(gene) {
  t.test(gene ~ singh2002$y, var.equal = TRUE)$statistic
})
z <- qnorm(pt(statistic, df = 100))

fit <- fit_sparse_means(z)
print(summary(fit, n = 5))
print(confidence_set(fit))
