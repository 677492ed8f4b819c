/* What every entry point needs to pass from R to the core and back. */
#ifndef CC_BRIDGE_H
#define CC_BRIDGE_H

#include "core/chains.h"
#include "core/status.h"

#include <Rinternals.h>
#include <stdint.h>

/* Pass as a length to accept any. */
#define ANY_LENGTH SIZE_MAX

/* These recheck what R has validated: a fit can be edited or damaged. */
const double *read_doubles(SEXP x, size_t length);
double read_within(SEXP x, double least, double most);
SEXP read_field(SEXP list, const char *name);

/* From the results of core_context() and draw_seed() in R. */
cc_runner read_runner(SEXP context);
uint64_t read_seed(SEXP seed);

/* From the draws, the warm-up and the thinning, in that order. */
cc_schedule read_schedule(SEXP schedule);

/* Unprotected results. */
SEXP new_doubles(size_t n);
SEXP new_integers(size_t n);
SEXP new_matrix(size_t rows, size_t columns);

/* Gives a protected list the vector of `n` doubles at `index`. */
double *add_doubles(SEXP list, R_xlen_t index, size_t n);

/* Freed when the call ends, by an interrupt or an error too. */
void *new_workspace(size_t bytes);
void *new_zeros(size_t bytes);

/* Raises the classed R error for any status but CC_OK. */
void check_status(SEXP context, cc_status status);

#endif
