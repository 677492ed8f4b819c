#' @section The promise:
#' 1. By default, [confint()][confint.credconf_fit] and [confidence_set()] cover
#'    the truth with probability at least `level`, for every value of the
#'    parameter and every sample size, however wrong the prior. Each result
#'    prints what it assumes about the data.
#' 2. Each contains the credible interval or set of the same level, and shows
#'    what was added.
#' 3. Where no proof exists, they stop and say why.
#'
#' @section Options:
#' * `credconf.threads`: a whole number from 1 to 256. The default is 2. A
#'   forked process, as under [parallel::mclapply()], always uses 1. The number
#'   of threads never changes a result.
#' * `credconf.lanes`: the most numbers that one vector instruction may take: 1,
#'   4 (AVX2) or 8 (AVX-512, the default). The processor may allow fewer. The
#'   choice changes results only by rounding.
#' * `cli.progress_show_after`: the seconds of work before a progress bar
#'   appears. The default is 2, and `Inf` hides it. So does knitting.
#'
#' @section Random numbers:
#' A function that simulates takes one seed from R's generator, so [set.seed()]
#' fixes its result. From that seed it starts a xoshiro256++ stream for each
#' task, because R's generator cannot be used on threads. Summaries that have no
#' closed form use draws from a seed stored in the fit, so they never change.
#'
#' @section Errors and warnings:
#' Errors have the class `credconf_error`, and one of
#' * `credconf_error_input`: an argument is wrong.
#' * `credconf_error_limit`: the request is past a documented limit.
#' * `credconf_error_unsupported`: the model has no such method or quantity.
#' * `credconf_error_unproved`: no proof of coverage exists for these data.
#' * `credconf_error_assumption`: the data refute what a proof assumes.
#' * `credconf_error_model`: one of your model's functions gave a wrong value.
#' * `credconf_error_no_posterior`: the prior makes the data impossible.
#' * `credconf_error_numerical`: the answer could not be computed accurately.
#'
#' Warnings have the class `credconf_warning`. A refused call changes nothing,
#' not even the state of the random number generator.
#'
#' @section Limits:
#' | What | At most |
#' |---|---|
#' | Observations, estimates or states in a series | 1e8 |
#' | Observations for a mixture | 2e6 |
#' | The sum of the counts | 1e12 |
#' | Values in one result, if R can get the memory | 1e9 |
#' | States of a chain | 3,000 |
#' | The same, for the stationary law; [choquet_prior()]; a test with `epsilon` | 200; 20; 12 |
#' | Coefficients of a regression | 2,000 |
#' | Parameters of a [bayes_model()] | 100 |
#' | Level of a simulated method | 0.999 |
#' | Cells for a Dirichlet [prior_mass()] | 1,000 |
#' | Candidates for [covering_number()] | 5,000 |
#'
#' @section Saving results:
#' Fits, intervals, sets and tests are plain R data with a format number, apart
#' from any functions that you supplied. What
#' you save with [saveRDS()] opens in every later version.
#'
#' @references
#' Kleijn, B. J. K. (2021). Frequentist validity of Bayesian limits. *The Annals
#' of Statistics*, 49(1), 182--202. \doi{10.1214/20-AOS1952}
#' @examples
#' fit <- fit_multinomial(table(mtcars$gear))
#' confint(fit)
#' plot(confidence_set(fit))
#' @useDynLib credconf, .registration = TRUE, .fixes = "C_"
#' @importFrom stats coef confint nobs predict simulate
#' @keywords internal
"_PACKAGE"
