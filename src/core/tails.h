/* The probabilities either side of a point. Carrying both keeps the smaller
 * one accurate. */
#ifndef CC_TAILS_H
#define CC_TAILS_H

typedef struct {
  double below, above;
} cc_tails;

static inline cc_tails cc_mirror(cc_tails tails) {
  return (cc_tails){tails.above, tails.below};
}

/* The signed probability of the stretch from one point to another. */
static inline double cc_mass_between(cc_tails from, cc_tails to) {
  return from.below < 0.5 ? to.below - from.below : from.above - to.above;
}

/* For the standard normal law. Both are safe on threads. */
cc_tails cc_normal_tails(double z);
double cc_normal_quantile(cc_tails tails);

#endif
