# Independent replicates, in this process or on the user's future::plan().

#' Run `replicate(i, ...)` for each i from 1 to `n`
#'
#' Each has its own seed, so the plan changes no result. One that fails gives a
#' failure, and the others go on.
#' @param task String: what the progress bar says.
#' @param ... Anything whose global variables the workers need.
#' @param gather Function that condenses the list of one chunk's results into a
#'   list.
#' @return List: all the gathered results, in order.
#' @noRd
run_replicates <- function(n, task, replicate, ..., gather = identity) {
  seeds <- sample.int(.Machine$integer.max, n)
  size <- ceiling(n / 64)
  chunks <- lapply(seq.int(1, n, size), function(i) i:min(i + size - 1, n))
  kinds <- RNGkind()
  in_parallel <- isNamespaceLoaded("future") &&
    future::nbrOfWorkers() > 1 &&
    requireNamespace("future.apply", quietly = TRUE)
  advance <- chunk_progress(length(chunks), task, in_parallel)
  run_chunk <- function(chunk, ...) {
    old <- options(
      cli.progress_show_after = Inf,
      credconf.threads = if (in_parallel) 1 else getOption("credconf.threads")
    )
    on.exit(options(old))
    # This sets the kind of generator; each replicate sets its own seed.
    results <- with_seed(1, try_each(chunk, seeds, replicate, ...), kinds)
    advance()
    gather(results)
  }
  done <- if (in_parallel) {
    needs <- worker_needs(list(...))
    future.apply::future_lapply(
      chunks,
      run_chunk,
      ...,
      future.seed = NULL,
      future.globals = needs$globals,
      future.packages = needs$packages
    )
  } else {
    lapply(chunks, run_chunk, ...)
  }
  do.call(c, done)
}

#' The result of each replicate in `chunk`, or its failure
#'
#' A handler costs too much to set for each one, so it is set anew only after a
#' failure.
#' @noRd
try_each <- function(chunk, seeds, replicate, ...) {
  results <- vector("list", length(chunk))
  done <- 0
  while (done < length(chunk)) {
    error <- tryCatch(
      while (done < length(chunk)) {
        done <- done + 1
        set.seed(seeds[chunk[done]])
        results[done] <- list(replicate(chunk[done], ...))
      },
      error = identity
    )
    if (!is.null(error)) {
      results[[done]] <- structure(
        list(replicate = chunk[done], message = conditionMessage(error)),
        class = "credconf_failure"
      )
    }
  }
  results
}

#' The global variables and packages that any function within `objects` uses
#'
#' The future package does not look inside lists, where models keep their
#' functions.
#' @noRd
worker_needs <- function(objects) {
  needs <- list(globals = list(), packages = "credconf")
  functions_in <- function(x) {
    if (is.function(x)) {
      list(x)
    } else if (is.list(x)) {
      do.call(c, lapply(unname(unclass(x)), functions_in))
    }
  }
  seen <- list()
  waiting <- functions_in(objects)
  while (length(waiting) > 0) {
    f <- waiting[[1]]
    waiting <- waiting[-1]
    if (
      !is.primitive(f) &&
        !isNamespace(environment(f)) &&
        !any(vapply(seen, identical, NA, f))
    ) {
      seen <- c(seen, f)
      found <- future::getGlobalsAndPackages(f, environment(f), globals = TRUE)
      global <- as.character(intersect(
        names(found$globals),
        names(globalenv())
      ))
      needs$globals[global] <- mget(global, globalenv())
      needs$packages <- union(needs$packages, found$packages)
      waiting <- c(waiting, functions_in(found$globals))
    }
  }
  needs
}

is_failure <- function(result) inherits(result, "credconf_failure")

#' @param results List from `run_replicates()`.
#' @return Data frame of the `replicate` and `message` of each failure. It stops
#'   if nothing else is left.
#' @noRd
failure_table <- function(results) {
  failures <- Filter(is_failure, results)
  if (length(failures) == length(results)) {
    abort(
      "input",
      "Every replicate failed. The first said: ",
      failures[[1]]$message
    )
  }
  list2DF(list(
    replicate = vapply(failures, `[[`, 0, "replicate"),
    message = vapply(failures, `[[`, "", "message")
  ))
}

#' @param counted_as String.
#' @return Named character vector for `format_fields()`, or `NULL`.
#' @noRd
failure_field <- function(failures, counted_as) {
  causes <- utils::head(sort(table(failures$message), decreasing = TRUE), 3)
  if (nrow(failures) > 0) {
    c(
      Failed = paste0(
        format_count(nrow(failures)),
        ", counted as ",
        counted_as,
        ". ",
        paste0("[", causes, "] ", names(causes), collapse = " ")
      )
    )
  }
}

#' `run_replicates()` where none may fail
#' @return Numeric matrix with a column for each replicate.
#' @noRd
all_replicates <- function(n, task, replicate, ...) {
  results <- run_replicates(n, task, replicate, ...)
  failed <- Filter(is_failure, results)
  if (length(failed) > 0) {
    abort(
      "numerical",
      count_of(length(failed), "replicate"),
      " failed while ",
      tolower(task),
      ". The first said: ",
      failed[[1]]$message
    )
  }
  do.call(cbind, results)
}

#' @return A function to call after each of `n` chunks.
#' @noRd
chunk_progress <- function(n, task, in_parallel, frame = parent.frame()) {
  if (
    (in_parallel || isNamespaceLoaded("progressr")) &&
      requireNamespace("progressr", quietly = TRUE)
  ) {
    return(progressr::progressor(n, message = task, envir = frame))
  }
  if (in_parallel) {
    return(function() NULL)
  }
  report <- progress_reporter(task, frame)
  done <- 0
  function() {
    done <<- done + 1
    report(done / n)
  }
}
