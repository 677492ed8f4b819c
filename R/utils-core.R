# What every call into the C core needs: threads, progress, errors and seeds.

process <- new.env(parent = emptyenv())

.onLoad <- function(libname, pkgname) {
  # OpenMP can hang in a fork, even one made before this package was loaded.
  is_child <- if (isNamespaceLoaded("parallel")) {
    get0("isChild", asNamespace("parallel"))
  }
  process$unforked_id <- if (is.null(is_child) || !is_child()) Sys.getpid()
}

thread_count <- function() {
  threads <- check_number(
    getOption("credconf.threads", 2),
    "options(credconf.threads)",
    1,
    256,
    whole = TRUE
  )
  if (identical(Sys.getpid(), process$unforked_id)) threads else 1
}

#' The last argument of a routine in `src/calls.h`
#' @param task String: what the progress bar says.
#' @param frame Environment whose exit removes the progress bar.
#' @noRd
core_context <- function(task, frame = parent.frame()) {
  list(
    threads = thread_count(),
    lanes = check_number(
      getOption("credconf.lanes", 8),
      "options(credconf.lanes)",
      1,
      8
    ),
    progress = progress_reporter(task, frame),
    fail = abort_status
  )
}

#' @return A function of the finished share, or of `NA` if that is unknown. It
#'   loads cli only for slow work.
#' @noRd
progress_reporter <- function(task, frame) {
  force(frame)
  now <- function() proc.time()[["elapsed"]]
  delay <- if (isTRUE(getOption("knitr.in.progress"))) {
    Inf
  } else {
    getOption("cli.progress_show_after", 2)
  }
  show_at <- now() + delay
  bar <- NULL
  function(done) {
    if (now() < show_at) {
      return()
    }
    show_at <<- now() + min(0.2, delay)
    if (is.null(bar)) {
      bar <<- cli::cli_progress_bar(
        task,
        total = 100,
        current = FALSE,
        auto_terminate = FALSE,
        .envir = frame,
        format = paste0(
          "{cli::pb_spin} {cli::pb_name}",
          if (!is.na(done)) "{cli::pb_bar} {cli::pb_percent} of this step"
        )
      )
    }
    cli::cli_progress_update(
      set = floor(100 * max(done, 0, na.rm = TRUE)),
      id = bar,
      force = TRUE,
      .envir = frame
    )
  }
}

#' @param status Number: a `cc_status` of `src/core/status.h`.
#' @noRd
abort_status <- function(status) {
  abort(
    "numerical",
    switch(
      status,
      "The numerical integration did not converge.",
      "The prior and the data conflict by more than double precision can resolve."
    )
  )
}

#' 64 bits from R's generator, as two halves. Draw it after every check.
#' @noRd
draw_seed <- function() floor(stats::runif(2) * 2^32)

#' Evaluate `code` from a seed, and leave R's generator as it was
#' @param kinds Character vector, as from `RNGkind()`.
#' @noRd
with_seed <- function(
  seed,
  code,
  kinds = c("Mersenne-Twister", "Inversion", "Rejection")
) {
  force(seed)
  workspace <- globalenv()
  state <- workspace[[".Random.seed"]]
  on.exit(
    if (is.null(state)) {
      rm(".Random.seed", envir = workspace)
    } else {
      workspace[[".Random.seed"]] <- state
    }
  )
  suppressWarnings(set.seed(seed, kinds[1], kinds[2], kinds[3]))
  code
}
