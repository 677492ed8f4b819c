/* The density proportional to phi(z - theta) exp(-rate |theta|). On each side
 * of 0, |theta| is the excess of a standard normal variable over a `cut`. */
#ifndef CC_LAPLACE_LAW_H
#define CC_LAPLACE_LAW_H

#include "../tails.h"

typedef struct {
  double cut, mills;
  cc_tails at_cut; /* set only where the cut is shallow */
} cc_laplace_side;

typedef struct {
  cc_laplace_side negative, positive;
  cc_tails at_zero;
} cc_laplace_law;

void cc_laplace_law_init(cc_laplace_law *law, double z, double rate);
cc_tails cc_laplace_tails(const cc_laplace_law *law, double theta);
double cc_laplace_quantile(const cc_laplace_law *law, cc_tails tails);

#endif
