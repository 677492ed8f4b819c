# Shared by the scripts that install what they lack. Source it from the root.

if (identical(unname(getOption("repos")["CRAN"]), "@CRAN@")) {
  options(repos = c(CRAN = "https://cloud.r-project.org"))
}

# fs, which testthat needs, would otherwise ask for a system library.
Sys.setenv(USE_BUNDLED_LIBUV = 1)

# Puts a library first, here and in the R processes that this one starts.
use_library <- function(path) {
  dir.create(path, recursive = TRUE, showWarnings = FALSE)
  .libPaths(c(path, .libPaths()))
  Sys.setenv(R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep))
}

if (file.access(.libPaths()[1], mode = 2) != 0) {
  use_library(strsplit(Sys.getenv("R_LIBS_USER"), .Platform$path.sep)[[1]][1])
}

# Installs the packages that are absent, or older than DESCRIPTION asks.
install_missing <- function(packages) {
  suggests <- read.dcf("DESCRIPTION", "Suggests")
  is_missing <- function(package) {
    pattern <- paste0("\\b", package, " \\(>= ([0-9.]+)\\)")
    least <- c(
      regmatches(suggests, regexec(pattern, suggests))[[1]][-1],
      "0.0"
    )[1]
    system.file(package = package) == "" || packageVersion(package) < least
  }
  missing <- Filter(is_missing, packages)
  if (length(missing) > 0) {
    install.packages(missing, Ncpus = 2)
  }
  missing <- Filter(is_missing, packages)
  if (length(missing) > 0) {
    stop("Could not install ", toString(missing), ".", call. = FALSE)
  }
}

# Installs this checkout, by default for this process alone. It builds a copy,
# so that several can run at once.
install_checkout <- function(library = tempfile("library")) {
  use_library(library)
  sources <- file.path(tempfile("sources"), "credconf")
  dir.create(sources, recursive = TRUE)
  file.copy(
    c("DESCRIPTION", "LICENSE", "NAMESPACE", "R", "inst", "man", "src"),
    sources,
    recursive = TRUE
  )
  log <- suppressWarnings(system2(
    file.path(R.home("bin"), "R"),
    c("CMD", "INSTALL", "--preclean", "-l", shQuote(c(library, sources))),
    stdout = TRUE,
    stderr = TRUE
  ))
  if (!is.null(attr(log, "status"))) {
    writeLines(log)
    stop("Could not install credconf.", call. = FALSE)
  }
}

install_missing(c("cli", "generics"))
