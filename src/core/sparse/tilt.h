/* The number of signals under a tilt t, which makes the coordinates independent
 * with log odds log_factor + t.
 *
 * Let e_k be the sum, over all sets of k coordinates, of the product of their
 * factors, divided by the product of all factors above 1. The tilted law gives
 * size k the probability e_k / exp(line(k)), so each line bounds log e_k. */
#ifndef CC_TILT_H
#define CC_TILT_H

#include "../runner.h"
#include "model.h"

/* Large and small terms are held apart, so that huge factors cancel exactly. */
typedef struct {
  double tilt;
  double likely; /* coordinates with a probability above 1/2 */
  double excess; /* the mean size, less `likely` */
  double variance;
  double rest; /* line(likely) */
} cc_tilted;

static inline double cc_tilted_line(cc_tilted law, double size) {
  return (law.likely - size) * law.tilt + law.rest;
}

cc_tilted cc_tilt_by(cc_runner *runner, const cc_evidence *evidence,
                     double tilt);

/* Whether the mean is so near `size` that this size is among the likeliest. */
int cc_is_centered(cc_tilted law, double size);

/* Searches from the tilt `start` for a law centered on `size`. It can fail only
 * where log factors are so large that adding 1 does not change them. */
cc_tilted cc_center_on(cc_runner *runner, const cc_evidence *evidence,
                       double size, double start);

#endif
