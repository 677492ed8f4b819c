/* Pratt's (1963) interval for one normal mean: of all intervals with exact
 * coverage, the shortest on average when z has the density
 *   m = phi / 2 + (phi * Laplace(rate 1/2)) / 2.
 *
 * Put psi = log(m / phi). Theta accepts the z in [l, u], where
 *   theta = (psi(u) - psi(l)) / (u - l)   and   P_theta(l <= Z <= u) = 1 -
 * alpha. Both ends rise with theta, so the upper limit at z is the theta with l
 * = z, and the lower limit is its mirror image. A cubic spline through exact
 * limits is moved outwards by four times its largest error between them. */
#ifndef CC_PRATT_H
#define CC_PRATT_H

#include "../runner.h"
#include "model.h"

/* Sets n limits each, in the units of x, for 1e-25 <= alpha < 1. Missing
 * coordinates get `missing`. There is no workspace. */
void cc_pratt_intervals(cc_runner *runner, const cc_estimates *data,
                        double alpha, double missing, double *lower,
                        double *upper);

#endif
