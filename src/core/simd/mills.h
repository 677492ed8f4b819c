/* The tail of the standard normal law beyond t >= 0, without underflow.
 *
 * With g_k = k / (t + g_(k + 1)), the Mills ratio (1 - Phi(t)) / phi(t) is
 * 1 / (t + g_1), and the excess Y = Z - t, given Z > t, has the moments
 * E Y^k = g_1 ... g_k. Descending from g_4 adds only positive terms, so all of
 * these keep a relative error near 1e-14. */
#ifndef CC_MILLS_H
#define CC_MILLS_H

#include "elementary.h"

enum { CC_MOMENTS = 4 };

typedef struct {
  cc_real mills;
  cc_real moment[CC_MOMENTS]; /* E Y to E Y^4 */
} cc_tail;

CC_INLINE cc_tail cc_normal_tail(cc_real t) {
  /* From tools/mills-coefficients.R. */
  static const double g4_fit[] = {
      6.8539484053286852,      -3.4720225853348885,    -0.023520481117534395,
      1.0565508466128599,      -0.23790341025531206,   -0.40212848907384902,
      0.17537836646067057,     0.16971761851156569,    -0.10810570208550327,
      -0.076167275889287248,   0.06310934961368847,    0.035728979147263938,
      -0.035873695287072384,   -0.017366459813604414,  0.01996285779444068,
      0.0086690103279349114,   -0.010758246278010699,  -0.0043576086341506406,
      0.0054182482967223443,   0.0021093503184662623,  -0.0023797530864742046,
      -0.00090837498510026816, 0.00082027819440332582, 0.00031042578663120627,
      -0.00018959386431293261, -7.151158729018705e-05, 2.1391218791075181e-05,
      8.0596803440854325e-06};
  const cc_real inverse = 1 / (t + 5);
  const cc_real g4 =
      cc_polynomial(g4_fit, CC_LENGTH(g4_fit), 1 - 10 * inverse) * inverse;
  const cc_real g3 = 3 / (t + g4);
  const cc_real g2 = 2 / (t + g3);
  const cc_real g1 = 1 / (t + g2);
  return (cc_tail){1 / (t + g1),
                   {g1, g1 * g2, g1 * g2 * g3, g1 * g2 * g3 * g4}};
}

#endif
