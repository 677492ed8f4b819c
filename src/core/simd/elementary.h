/* Elementary functions on lanes, to a few units in the last place. */
#ifndef CC_ELEMENTARY_H
#define CC_ELEMENTARY_H

#include "../sizes.h"
#include "lanes.h"

#define CC_PI 3.14159265358979323846
#define CC_LOG_2 0.69314718055994530942
#define CC_SQRT_2PI 2.50662827463100050242

typedef struct {
  cc_real sin, cos;
} cc_angle;

/* A positive number as mantissa * 2^exponent, with the mantissa in [1, 2): a
 * product of any length that cannot overflow. */
typedef struct {
  cc_real mantissa, exponent;
} cc_scaled;

/* `x` is positive and not subnormal. */
CC_INLINE cc_scaled cc_to_scaled(cc_real x) {
  const cc_bits bits = cc_to_bits(x);
  const cc_bits fraction = bits & (UINT64_MAX >> 12);
  const cc_real biased =
      cc_from_bits((bits >> 52) | cc_to_bits(cc_all(0x1p52)));
  return (cc_scaled){cc_from_bits(fraction | cc_to_bits(cc_all(1))),
                     biased - (0x1p52 + 1023)};
}

/* `factor` lies between 1e-300 and 1e300. */
CC_INLINE cc_scaled cc_scaled_times(cc_scaled x, cc_real factor) {
  const cc_scaled product = cc_to_scaled(x.mantissa * factor);
  return (cc_scaled){product.mantissa, product.exponent + x.exponent};
}

#if CC_LANES == 1

CC_INLINE cc_real cc_round(cc_real x) { return rint(x); }
CC_INLINE cc_real cc_exp(cc_real x) { return x < -708 ? 0 : exp(x); }
CC_INLINE cc_real cc_log(cc_real x) { return log(x); }
CC_INLINE cc_real cc_sqrt(cc_real x) { return sqrt(x); }
CC_INLINE cc_angle cc_sincos(cc_real x) { return (cc_angle){sin(x), cos(x)}; }

#else

/* Adding this leaves the nearest integer in a double's lowest bits. */
#define CC_ROUNDER 0x1.8p52

/* |x| < 2^51. */
CC_INLINE cc_real cc_round(cc_real x) { return (x + CC_ROUNDER) - CC_ROUNDER; }

/* x <= 709. Gives 0 in place of a subnormal number. */
CC_INLINE cc_real cc_exp(cc_real x) {
  static const double taylor[] = {1,
                                  1,
                                  1.0 / 2,
                                  1.0 / 6,
                                  1.0 / 24,
                                  1.0 / 120,
                                  1.0 / 720,
                                  1.0 / 5040,
                                  1.0 / 40320,
                                  1.0 / 362880,
                                  1.0 / 3628800,
                                  1.0 / 39916800,
                                  1.0 / 479001600,
                                  1.0 / 6227020800};
  const double log_2_high = 0x1.62e42feep-1;
  const double log_2_low = 0x1.a39ef35793c76p-33;
  const cc_real shifted = x * (1 / CC_LOG_2) + CC_ROUNDER;
  const cc_real exponent = shifted - CC_ROUNDER;
  const cc_real rest = x - exponent * log_2_high - exponent * log_2_low;
  const cc_real power = cc_from_bits((cc_to_bits(shifted) + 1023) << 52);
  return cc_where(x >= -708,
                  power * cc_polynomial(taylor, CC_LENGTH(taylor), rest));
}

/* `x` is positive and not subnormal. Uses log(m) = 2 atanh((m - 1) / (m + 1)).
 */
CC_INLINE cc_real cc_log(cc_real x) {
  static const double series[] = {2,        2.0 / 3,  2.0 / 5,  2.0 / 7,
                                  2.0 / 9,  2.0 / 11, 2.0 / 13, 2.0 / 15,
                                  2.0 / 17, 2.0 / 19};
  const cc_scaled split = cc_to_scaled(x);
  const cc_real halved = cc_where(split.mantissa > 1.4142, cc_all(1));
  const cc_real mantissa = split.mantissa * (1 - 0.5 * halved);
  const cc_real ratio = (mantissa - 1) / (mantissa + 1);
  return (split.exponent + halved) * CC_LOG_2 +
         ratio * cc_polynomial(series, CC_LENGTH(series), ratio * ratio);
}

CC_INLINE cc_real cc_sqrt(cc_real x) { return CC_VECTOR_SQRT(x); }

/* The absolute error grows with |x|, as that of `x` itself does. */
CC_INLINE cc_angle cc_sincos(cc_real x) {
  const cc_real eighth = (x - 2 * CC_PI * cc_round(x * (0.5 / CC_PI))) / 8;
  const cc_real square = eighth * eighth;
  cc_angle angle = {cc_all(1), cc_all(1)};
#pragma GCC unroll 8
  for (int k = 14; k > 0; k -= 2) {
    angle.sin = 1 - angle.sin * square * (1.0 / (k * (k + 1)));
    angle.cos = 1 - angle.cos * square * (1.0 / (k * (k - 1)));
  }
  angle.sin *= eighth;
  for (int doubling = 0; doubling < 3; doubling++) {
    angle =
        (cc_angle){2 * angle.sin * angle.cos, 1 - 2 * angle.sin * angle.sin};
  }
  return angle;
}

#endif

/* The logarithm of the product of all lanes. */
CC_INLINE double cc_scaled_log(cc_scaled x) {
  return cc_total(cc_log(x.mantissa) + x.exponent * CC_LOG_2);
}

#endif
