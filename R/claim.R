# What an interval or a set says of itself, and the stored format of results.

storage_format <- 1L

check_format <- function(format, arg) {
  if (!identical(format, storage_format)) {
    abort(
      "input",
      "`",
      arg,
      "` has the storage format ",
      describe(format),
      ", which this version of credconf cannot read.",
      hint = "Update credconf."
    )
  }
}

#' The claim of a credible interval or set
#' @param model String.
#' @param level Number.
#' @param scope String or `NULL`: what the level applies to.
#' @noRd
credible_claim <- function(model, level, scope = NULL) {
  list(
    format = storage_format,
    kind = "credible",
    model = model,
    level = level,
    scope = scope
  )
}

#' @param claim The claim of the credible set that was enlarged.
#' @param method String: one of `confidence_methods`.
#' @param assumes String: what the proof needs of the data.
#' @noRd
confidence_claim <- function(claim, method, assumes) {
  claim[c("kind", "draws")] <- list("confidence", NULL)
  c(claim, method = method, assumes = assumes)
}

enlarged_claim <- function(claim) {
  claim[c("kind", "method", "assumes")] <- list("enlarged", NULL, NULL)
  claim
}

#' @return Named character vector, for `format_fields()`.
#' @noRd
claim_fields <- function(claim) {
  at_least <- paste(
    c("at least", format_level(claim$level), claim$scope),
    collapse = " "
  )
  switch(
    claim$kind,
    credible = c(
      Credibility = if (is.null(claim$draws)) {
        at_least
      } else {
        simulated_level(claim)
      },
      Coverage = "not guaranteed"
    ),
    enlarged = c(Coverage = "none claimed, as the radius was chosen by hand"),
    confidence = c(
      Coverage = coverage_text(claim, at_least),
      Assumes = claim$assumes
    )
  )
}

coverage_text <- function(claim, at_least) {
  if (claim$method == "calibrated") {
    paste("about", sub("at least ", "", at_least), "by simulation; NOT proved")
  } else if (isTRUE(claim$numerical)) {
    paste0(
      at_least,
      ", if the ends are exact; but they are numerical, NOT proved, and may fall short"
    )
  } else {
    paste0(
      at_least,
      if (claim$method == "anytime") {
        ", at any stopping time"
      } else {
        ", finite-sample"
      },
      ", whatever the prior"
    )
  }
}

simulated_level <- function(claim) {
  resolved <- claim$draws * (1 - claim$level) >= 10
  paste0(
    paste(c("about", format_level(claim$level), claim$scope), collapse = " "),
    ", from ",
    count_of(claim$draws, "draw"),
    if (!resolved) ", too few to resolve that level"
  )
}

confidence_methods <- c("exact", "anytime", "theorem", "minimal", "calibrated")

#' @param fit A fit, whose `refusal()` method explains a method that it lacks.
#' @noRd
check_method <- function(method, fit) {
  method <- check_choice(method, "method", confidence_methods)
  reason <- refusal(fit, method)
  if (
    method == "minimal" &&
      !inherits(fit, c("credconf_model", "credconf_model_values"))
  ) {
    reason <- "it is for `fit_model()`"
  }
  if (!is.null(reason)) {
    abort(
      "unsupported",
      "`method = \"",
      method,
      "\"` does not exist for ",
      fit$model,
      ": ",
      reason,
      ".",
      hint = "Use `method = \"exact\"`, the default."
    )
  }
  method
}
