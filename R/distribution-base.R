# Distributions that users name, or give as functions.

#' @param spec A distribution function, or the name of one, with or without "p".
#' @param parameters List of its further arguments.
#' @param frame Environment in which a name is looked up.
#' @return List with a `label`, the `parameters`, and `p`, `q` and `d`: the
#'   names of functions in stats, other functions, or `NULL` where there is
#'   none.
#' @noRd
as_distribution <- function(spec, parameters, arg, frame = globalenv()) {
  if (is.function(spec)) {
    in_stats <- function(name) {
      identical(spec, getExportedValue("stats", paste0("p", name)))
    }
    spec <- c(Find(in_stats, stats_distributions), spec)[[1]]
  }
  distribution <- if (is.function(spec)) {
    list(label = "a given distribution function", p = spec)
  } else {
    named_distribution(spec, arg, frame)
  }
  distribution$parameters <- parameters
  if (length(parameters) > 0) {
    values <- vapply(
      parameters,
      function(value) if (is_number(value)) format_number(value) else "...",
      ""
    )
    distribution$label <- paste0(
      distribution$label,
      "(",
      toString(sub("^ = ", "", paste(names(values), "=", values))),
      ")"
    )
  }
  probe <- c(-1e300, -10^(5:-5), 0, 10^(-5:5), 1e300)
  p <- evaluate_cdf(function(x) base_cdf(distribution, x), probe, arg)
  if (p[1] > 1e-9 || p[length(p)] < 1 - 1e-9) {
    abort(
      "input",
      "`",
      arg,
      "` must rise from 0 to 1, as a distribution function does."
    )
  }
  distribution
}

stats_distributions <- c(
  "beta",
  "binom",
  "cauchy",
  "chisq",
  "exp",
  "f",
  "gamma",
  "geom",
  "hyper",
  "lnorm",
  "logis",
  "nbinom",
  "norm",
  "pois",
  "t",
  "unif",
  "weibull"
)

named_distribution <- function(name, arg, frame) {
  requirement <- "a distribution function such as `pnorm`, or a name such as \"norm\""
  if (!is.character(name) || length(name) != 1 || is.na(name)) {
    abort_argument(name, arg, requirement)
  }
  lookup <- function(prefix, stem) {
    if (stem %in% stats_distributions) {
      paste0(prefix, stem)
    } else {
      get0(paste0(prefix, stem), frame, mode = "function")
    }
  }
  stem <- Find(
    function(stem) nzchar(stem) && !is.null(lookup("p", stem)),
    c(name, sub("^p", "", name))
  )
  if (is.null(stem)) {
    abort_argument(name, arg, requirement)
  }
  list(
    label = stem,
    p = lookup("p", stem),
    q = lookup("q", stem),
    d = lookup("d", stem)
  )
}

#' @param which String: "p", "q" or "d".
#' @noRd
call_distribution <- function(base, which, x) {
  f <- if (is.character(base[[which]])) {
    getExportedValue("stats", base[[which]])
  } else {
    base[[which]]
  }
  do.call(function(...) f(x, ...), base$parameters)
}

#' Condition a distribution on lying between the ends of `support`
#' @noRd
truncate_base <- function(base, support) {
  cdf <- function(x) base_cdf(base, x)
  kept <- c(
    if (support[1] > -Inf) cdf(just_before(support[1], cdf)) else 0,
    cdf(support[2])
  )
  if (kept[2] - kept[1] < 1e-6) {
    abort(
      "input",
      "The base distribution has next to no mass within `support`."
    )
  }
  c(base, list(kept = kept, support = support))
}

base_cdf <- function(base, x) {
  p <- as.double(x > 0)
  finite <- is.finite(x)
  if (any(finite)) {
    p[finite] <- call_distribution(base, "p", x[finite])
  }
  if (is.null(base$kept)) {
    p
  } else {
    pmin(pmax((p - base$kept[1]) / diff(base$kept), 0), 1)
  }
}

base_quantile <- function(base, p) {
  if (length(p) == 0) {
    return(double())
  }
  p <- pmin(pmax(p, 1e-300), 1 - 1e-16)
  x <- if (is.null(base$q)) {
    invert_cdf(function(x) base_cdf(base, x), p)
  } else {
    call_distribution(
      base,
      "q",
      if (is.null(base$kept)) {
        p
      } else {
        pmin(base$kept[1] + p * diff(base$kept), 1 - 1e-16)
      }
    )
  }
  if (is.null(base$support)) {
    x
  } else {
    pmin(pmax(x, base$support[1]), base$support[2])
  }
}

#' The least points at which `cdf` reaches `p`, of any magnitude
#' @noRd
invert_cdf <- function(cdf, p) {
  ends <- rep(691, length(p))
  x <- sinh(bisect(function(u) cdf(sinh(u)) >= p, -ends, ends, 110))
  # R's discrete distribution functions jump 1e-7 early.
  whole <- round(x)
  ifelse(abs(x - whole) < 2e-7 & cdf(whole) == cdf(x), whole, x)
}

base_density <- function(base, x) {
  if (is.null(base$d)) {
    step <- 1e-5 * diff(base_quantile(base, c(0.25, 0.75)))
    return((base_cdf(base, x + step) - base_cdf(base, x - step)) / (2 * step))
  }
  call_distribution(base, "d", x) *
    (x >= base$support[1] & x <= base$support[2]) /
    diff(base$kept)
}

#' The mean of the base within each cell between the probabilities `edges`
#' @param edges Increasing numeric vector from 0 to 1.
#' @noRd
base_cell_means <- function(base, edges) {
  fine <- sort(unique(c(edges, stats::pnorm(seq(-7, 7, length.out = 3501)))))
  mass <- diff(fine)
  middle <- fine[-1] - mass / 2
  cell <- findInterval(fine[-length(fine)], edges)
  drop(rowsum(mass * base_quantile(base, middle), cell)) / diff(edges)
}
