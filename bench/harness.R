# Timing and reporting for the benchmarks. Source it from the root.

source("tools/setup.R")
use_library(file.path(tools::R_user_dir("credconf", "cache"), "peers"))
install_checkout()
library(credconf)
options(cli.progress_show_after = Inf)
pdf(NULL)

elapsed <- function(call, frame) {
  start <- Sys.time()
  eval(call, frame)
  as.double(Sys.time() - start, units = "secs")
}

# The median time of a call, over 15 runs or as many as start within five
# seconds.
seconds <- function(call, frame = globalenv()) {
  times <- numeric()
  while (length(times) < 15 && sum(times) < 5) {
    gc()
    times <- c(times, elapsed(call, frame))
  }
  median(times)
}

# The number that a call gives in a new R process.
in_fresh_r <- function(call) {
  script <- tempfile(fileext = ".R")
  threads <- getOption("credconf.threads", 2)
  writeLines(
    deparse(bquote({
      options(credconf.threads = .(threads), cli.progress_show_after = Inf)
      cat(.(call))
    })),
    script
  )
  as.double(system2(file.path(R.home("bin"), "Rscript"), script, stdout = TRUE))
}

# The median, over five new processes, of the time of a call after `setup`.
first_seconds <- function(setup, call) {
  median(replicate(
    5,
    in_fresh_r(bquote({
      .(setup)
      start <- Sys.time()
      .(call)
      as.double(Sys.time() - start, units = "secs")
    }))
  ))
}

# How far a call raises the peak resident memory of a new process. Linux only.
peak_bytes <- function(setup, call) {
  in_fresh_r(bquote({
    resident <- function(field) {
      line <- grep(field, readLines("/proc/self/status"), value = TRUE)
      1024 * as.double(gsub("[^0-9]", "", line))
    }
    .(setup)
    gc()
    writeLines("5", "/proc/self/clear_refs")
    before <- resident("VmRSS")
    .(call)
    resident("VmHWM") - before
  }))
}

# What `measure(...)` gives on one thread and on two.
by_threads <- function(measure, ...) {
  vapply(
    1:2,
    function(threads) {
      old <- options(credconf.threads = threads)
      on.exit(options(old))
      measure(...)
    },
    0
  )
}

ours <- function(call) by_threads(seconds, substitute(call))

theirs <- function(call) seconds(substitute(call))

figure <- function(x) {
  vapply(signif(x, 3), format, "", big.mark = ",", scientific = FALSE)
}

milliseconds <- function(x) figure(1000 * x)

table_row <- function(...) cat("|", paste(c(...), collapse = " | "), "|\n")

table_head <- function(...) {
  cat("\n")
  table_row(...)
  table_row(rep("---", length(c(...))))
}

comparison_head <- function() {
  table_head(
    "Job",
    "Against",
    "Its ms",
    "Our ms, 1 and 2 threads",
    "Ratio",
    "Target"
  )
}

# Give a target as `faster` than the other time, or as `within` a multiple of
# it.
compare <- function(job, ours, against, theirs, faster = NULL, within = NULL) {
  ratio <- if (is.null(faster)) ours / theirs else theirs / ours
  met <- if (is.null(faster)) ratio[2] <= within else ratio[2] >= faster
  table_row(
    job,
    against,
    paste(milliseconds(theirs), collapse = "; "),
    paste(milliseconds(ours), collapse = "; "),
    paste0(
      paste0(figure(ratio), "x", collapse = "; "),
      if (is.null(faster)) " the time" else " faster"
    ),
    paste0(figure(c(faster, within)), "x", if (!met) ", **missed**")
  )
}
