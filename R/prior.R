# The class that all priors share.

#' @param role String: which argument takes such a prior.
#' @param family String.
#' @noRd
new_prior <- function(role, family, ...) {
  structure(
    list(family = family, ...),
    class = c(paste0("credconf_", role), "credconf_prior")
  )
}

#' @export
print.credconf_prior <- function(x, ...) print_formatted(x, ...)
