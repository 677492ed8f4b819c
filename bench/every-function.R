# Times every exported function on every model, at three sizes, and ranks the
# slowest. An argument selects cases by pattern.

source("bench/harness.R")
source("bench/cases.R")
install_missing(c("ggplot2", "posterior"))
set.seed(1)

called <- unlist(lapply(cases, function(case) lapply(case$calls, all.names)))
stopifnot(getNamespaceExports("credconf") %in% called)

# The least seconds of up to three calls, and the megabytes by which the first
# raises the peak of R's heap, which holds all that the package allocates.
measure <- function(call, frame, with_peak) {
  before <- if (with_peak) sum(gc(reset = TRUE)[, 2])
  times <- elapsed(call, frame)
  peak <- if (with_peak) sum(gc()[, 6]) - before else NA
  while (length(times) < 3 && sum(times) < 0.6) {
    times <- c(times, elapsed(call, frame))
  }
  c(min(times), peak)
}

run_case <- function(name) {
  case <- cases[[name]]
  figures <- lapply(case$sizes, function(n) {
    frame <- list2env(list(n = n))
    eval(case$setup, frame)
    vapply(case$calls, measure, c(0, 0), frame, n == case$sizes[3])
  })
  calls <- sub(
    "^\\w+ <- |^capture.output\\((.*)\\)$",
    "\\1",
    vapply(case$calls, deparse1, "")
  )
  result <- data.frame(
    case = name,
    call = paste0("`", calls, "`"),
    ms = 1000 * sapply(figures, `[`, 1, ),
    megabytes = figures[[3]][2, ]
  )
  table_head(name, paste("ms, n =", figure(case$sizes)), "Peak MB")
  for (i in seq_along(calls)) {
    table_row(result$call[i], figure(unlist(result[i, -(1:2)])))
  }
  result
}

results <- lapply(
  grep(c(commandArgs(TRUE), ".")[1], names(cases), value = TRUE),
  run_case
)

table_head(
  "Case",
  "n",
  "First call, ms",
  "Slowest other call at the largest n",
  "Its ms",
  "Peak MB"
)
for (result in results) {
  slowest <- 1 +
    which.max(replace(result$ms.3, grep("ggplot2", result$call), 0)[-1])
  times <- function(row) {
    paste(figure(unlist(result[row, 3:5])), collapse = "; ")
  }
  table_row(
    result$case[1],
    paste(figure(cases[[result$case[1]]]$sizes), collapse = "; "),
    times(1),
    result$call[slowest],
    times(slowest),
    figure(max(result$megabytes))
  )
}

results <- do.call(rbind, results)
results <- results[!grepl("ggplot2", results$call), ]
rank_by <- function(heading, score) {
  table_head("Case", "Call", heading)
  for (i in head(order(-score), 10)) {
    table_row(results$case[i], results$call[i], figure(score[i]))
  }
}
rank_by("ms on small data", results$ms.1)
rank_by(
  "Growth for ten times the size",
  (results$ms.3 > 50) * results$ms.3 / results$ms.2
)
