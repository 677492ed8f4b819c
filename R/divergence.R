#' Divergences between distributions
#'
#' @description
#' Measures how far `q` is from `p`. For densities, the sums are integrals.
#'
#' | `type` | Value |
#' |---|---|
#' | `"hellinger"` | `sqrt(sum((sqrt(p) - sqrt(q))^2) / 2)` |
#' | `"total_variation"` | `sum(abs(p - q)) / 2` |
#' | `"kl"` | `sum(p * log(p / q))`, after Kullback and Leibler |
#' | `"kl2"` | `sum(p * log(p / q)^2)`, its second moment |
#' | `"renyi"` | `log(sum(p^r * q^(1 - r))) / (r - 1)`, and `"kl"` at order 1 |
#' | `"matusita"` | `sum(abs(p^(1 / r) - q^(1 / r))^r)^(1 / r)` |
#'
#' Here `r` is `order`, and logarithms are natural. `hellinger_transform()`
#' is `sum(p^r * q^(1 - r))`.
#'
#' Where supports differ, these follow appendices A and B of Kleijn and Zhao
#' (2019). A point with \eqn{p = 0} adds nothing to a logarithm or a transform.
#' One with \eqn{q = 0 < p} makes `"kl"`, `"kl2"` and orders above 1 infinite.
#' At the orders 0 and 1 the transform is its limit: the mass that each
#' distribution gives to the other's support.
#'
#' @section Densities:
#' A density is a vectorised function on the whole line. Adaptive quadrature
#' finds its mass and its jumps, usually to 1e-10, and stops unless it
#' integrates to 1. An integral that is still growing at \eqn{\pm 10^{30}}{+-1e30}, or at a
#' pole, is infinite.
#'
#' Far in its tail a density or a probability underflows to 0. That is not taken
#' for the end of its support, and the call stops if the result depends on it.
#' Then give the density an argument `log`, as [dnorm()] has.
#'
#' @param p,q Each is one distribution or several. A discrete one is a numeric
#'   vector of probabilities, matched by name if it has names; several are the
#'   rows of a matrix or data frame. A continuous one is a density. A list of
#'   either kind also works.
#' @param type A string from the table.
#' @param order A number from 0 to 1,000, and at least 1 for `"matusita"`. For
#'   `divergence()`, `NULL` means 2.
#' @return A number for two distributions, and a named numeric vector for one
#'   and several. For several of each, a numeric matrix with a row for each of
#'   `p`, of at most 1e9 values.
#' @inherit fit_finite references
#' @seealso `vignette("concentration")`
#' @examples
#' divergence(dpois(0:60, 3), dpois(0:60, 5), "kl")
#' divergence(prop.table(margin.table(HairEyeColor, 1:2), 1))
#'
#' # A shifted uniform is close in one sense, and infinitely far in another.
#' shifted <- function(x) dunif(x, 0.01, 1.01)
#' divergence(dunif, shifted)
#' divergence(dunif, shifted, "kl")
#' hellinger_transform(dunif, shifted, 0)
#'
#' divergence(dnorm, function(x, log) dnorm(x, 0, 0.01, log), "kl")
#' @export
divergence <- function(p, q = p, type = "hellinger", order = NULL) {
  pairwise(p, q, as_divergence(type, order))
}

#' @rdname divergence
#' @export
hellinger_transform <- function(p, q = p, order = 1 / 2) {
  pairwise(p, q, transform_sum(check_number(order, "order", 0, 1000), exp))
}

divergence_types <- c(
  "hellinger",
  "total_variation",
  "kl",
  "kl2",
  "renyi",
  "matusita"
)

#' A divergence as a sum over cells, in the form of src/core/pairs.h
#' @return List of its `kind`, and three functions: its `terms` from two
#'   matrices of log probabilities, the `value` of a sum, and the `sum` of a
#'   value.
#' @noRd
as_divergence <- function(type, order) {
  type <- check_choice(type, "type", divergence_types)
  if (!type %in% c("renyi", "matusita") && !is.null(order)) {
    abort("input", "`order` has no meaning for `type = \"", type, "\"`.")
  }
  order <- check_number(
    if (is.null(order)) 2 else order,
    "order",
    as.double(type == "matusita"),
    1000
  )
  switch(
    if (type == "renyi" && order == 1) "kl" else type,
    hellinger = root_sum(2, 1 / 2),
    total_variation = root_sum(1, 1 / 2),
    matusita = root_sum(order, 1),
    kl = log_ratio_sum("difference", 1),
    kl2 = log_ratio_sum("power", 2),
    renyi = transform_sum(order, function(log_sum) {
      pmax(log_sum / (order - 1), 0)
    })
  )
}

root_sum <- function(power, scale) {
  list(
    kind = "power",
    terms = function(p, q) {
      root <- function(logs) exp(if (power == 1) logs else logs / power)
      a <- root(p)
      list(
        weight = NULL,
        a = a,
        b = if (identical(p, q)) a else root(q),
        power = power
      )
    },
    value = function(sum) {
      sum <- scale * pmin(sum, 2)
      if (power == 1) {
        sum
      } else if (power == 2) {
        sqrt(sum)
      } else {
        sum^(1 / power)
      }
    },
    sum = function(value) value^power / scale
  )
}

log_ratio_sum <- function(kind, power) {
  list(
    kind = kind,
    terms = function(p, q) list(weight = exp(p), a = p, b = q, power = power),
    value = function(sum) pmax(sum, 0),
    sum = identity
  )
}

#' @param value Function of the log of the transform.
#' @noRd
transform_sum <- function(order, value) {
  # 0 times the log of 0 is its limit from within (0, 1).
  times <- function(by, logs) if (by == 0) log(logs > -Inf) else by * logs
  list(
    kind = "log_sum",
    order = order,
    terms = function(p, q) {
      list(
        weight = as.double(p > -Inf),
        a = times(order, p),
        b = -times(1 - order, q),
        power = 1
      )
    },
    value = value,
    sum = function(value) exp((order - 1) * value)
  )
}

#' The sum's term in each cell, for two numeric vectors of log probabilities
#' @param log Flag: whether to give the log of its size.
#' @noRd
cell_terms <- function(measure, p, q, log = FALSE) {
  terms <- measure$terms(p, q)
  x <- terms$a - terms$b
  values <- if (measure$kind == "log_sum") {
    if (log) x else exp(x)
  } else {
    x <- if (measure$kind == "power") abs(x)^terms$power else x
    x <- if (is.null(terms$weight)) x else terms$weight * x
    if (log) log(abs(x)) else x
  }
  replace(values, terms$weight == 0, if (log) -Inf else 0)
}

#' @param p,q Numeric matrices of log probabilities, a column for each
#'   distribution.
#' @return Numeric matrix with a row for each of `p`.
#' @noRd
cell_divergences <- function(measure, p, q) {
  terms <- measure$terms(p, q)
  # Where no product can underflow, the exponentials come out of the loop.
  in_range <- function(logs) !any(abs(logs) > 300 & abs(logs) < Inf)
  measure$value(
    if (measure$kind == "log_sum" && in_range(terms$a) && in_range(terms$b)) {
      log(pair_sums(
        list(
          weight = exp(terms$a),
          a = array(0, dim(p)),
          b = -exp(-terms$b),
          power = 1
        ),
        "difference"
      ))
    } else {
      pair_sums(terms, measure$kind)
    }
  )
}

pairwise <- function(p, q, measure) {
  is_one <- function(x) is.function(x) || !is.matrix(x) && !is.list(x)
  laws <- list(p = as_laws(p, "p"))
  if (!identical(p, q)) {
    laws$q <- as_laws(q, "q")
  }
  check_cells(NROW(laws$p), NROW(laws[[length(laws)]]), "divergences")
  values <- law_divergences(measure, laws)
  if (is_one(p) && is_one(q)) {
    c(values)
  } else if (is_one(p) || is_one(q)) {
    stats::setNames(c(values), dimnames(values)[[1 + is_one(p)]])
  } else {
    values
  }
}

#' @param laws List of two results of `as_laws()`, or of one for all its pairs.
#' @return Numeric matrix with names.
#' @noRd
law_divergences <- function(measure, laws) {
  labels <- unname(lapply(laws, law_names))
  laws <- align_laws(laws)
  last <- length(laws)
  values <- if (is.matrix(laws[[1]])) {
    despite_underflow(function(doubt) {
      cells <- lapply(laws, probability_cells, doubt)
      list(
        value = cell_divergences(measure, cells[[1]], cells[[last]]),
        underflow = any(vapply(cells, attr, NA, "underflow"))
      )
    })
  } else {
    report <- progress_reporter("Integrating", environment())
    outer(
      seq_along(laws[[1]]),
      seq_along(laws[[last]]),
      Vectorize(function(i, k) {
        report((k - 1) / length(laws[[last]]))
        density_divergence(measure, laws[[1]][[i]], laws[[last]][[k]])
      })
    )
  }
  `dimnames<-`(values, labels[c(1, last)])
}

#' @param p,q From `as_density()`.
#' @noRd
density_divergence <- function(measure, p, q) {
  both <- function(x, doubt = 0) {
    logs <- cbind(log_density_at(p, x, doubt), log_density_at(q, x, doubt))
    # Past its underflow, nothing suggests that `p` is the larger.
    lost <- logs[, 1] == log_least - doubt
    logs[lost, 1] <- pmin(logs[lost, 1], logs[lost, 2])
    logs
  }
  log_term <- function(x) {
    logs <- both(x)
    cell_terms(measure, logs[, 1], logs[, 2], log = TRUE)
  }
  grid <- refine_breaks(
    log_term,
    joint_breaks(list(p, q)),
    if (measure$kind == "log_sum") -Inf else -39
  )
  value <- despite_underflow(function(doubt) {
    cells <- density_cells(function(x) both(x, doubt), grid$breaks)
    list(
      value = cell_divergences(
        measure,
        cells[, 1, drop = FALSE],
        cells[, 2, drop = FALSE]
      ),
      underflow = length(c(p$faded, q$faded)) > 0
    )
  })
  bounded <- measure$value(Inf) < Inf || isTRUE(measure$order <= 1)
  if (grid$diverges && !bounded) Inf else c(value)
}

#' Stop if a result depends on how small the values that underflowed were
#' @param compute Function of a `doubt`, which it takes off the logs of the
#'   smallest values. It gives a list of the `value`, and whether there was any `underflow`.
#' @noRd
despite_underflow <- function(compute) {
  first <- compute(0)
  if (first$underflow) {
    change <- abs(compute(14)$value - first$value)
    if (any(change > 1e-9 * first$value + 1e-14, na.rm = TRUE)) {
      abort(
        "numerical",
        "One distribution underflows to 0 where the result depends on it.",
        hint = "Give a density an argument `log`, as in `function(x, log) dnorm(x, 0, 0.1, log)`."
      )
    }
  }
  first$value
}
