/* Normal, exponential, gamma, Beta and binomial variates that are safe on
 * threads.
 *
 * The first two use Marsaglia and Tsang's ziggurat, and the gamma their cubed
 * normal. A gamma variate of shape a < 1 is one of shape a + 1 times U^(1 / a).
 * That factor underflows for tiny shapes, so it is kept as a logarithm. */
#ifndef CC_VARIATES_H
#define CC_VARIATES_H

#include "rng.h"
#include "tails.h"

#include <math.h>

enum { CC_LAYERS = 256 };

/* Layers of equal area, from the base, which includes the tail. */
typedef struct {
  double width[CC_LAYERS + 1], height[CC_LAYERS + 1];
} cc_ziggurat;

typedef struct {
  cc_ziggurat normal, exponential;
} cc_variates;

void cc_variates_init(cc_variates *tables);

/* The hot paths are inlined, and hand the rare ones a copy of the stream, so
 * that the compiler can keep the stream itself in registers. */
#ifdef __GNUC__
#define CC_HOT static inline __attribute__((always_inline))
#else
#define CC_HOT static inline
#endif

/* Finish a variate whose point `x` fell outside its layer's inner rectangle. */
double cc_finish_exponential(const cc_variates *tables, uint64_t layer,
                             double x, cc_rng *rng);
double cc_finish_normal(const cc_variates *tables, uint64_t layer, double x,
                        cc_rng *rng);

CC_HOT double cc_exponential(const cc_variates *tables, cc_rng *rng) {
  const uint64_t bits = cc_rng_bits(rng);
  const uint64_t layer = bits % CC_LAYERS;
  double x = (double)(int64_t)((bits >> 11) | 1) * 0x1p-53 *
             tables->exponential.width[layer];
  if (x >= tables->exponential.width[layer + 1]) {
    cc_rng copy = *rng;
    x = cc_finish_exponential(tables, layer, x, &copy);
    *rng = copy;
  }
  return x;
}

CC_HOT double cc_normal(const cc_variates *tables, cc_rng *rng) {
  const uint64_t bits = cc_rng_bits(rng);
  const uint64_t layer = bits % CC_LAYERS;
  double x = ((double)(int64_t)(bits >> 11) * 0x1p-52 - 1) *
             tables->normal.width[layer];
  if (fabs(x) >= tables->normal.width[layer + 1]) {
    cc_rng copy = *rng;
    x = cc_finish_normal(tables, layer, x, &copy);
    *rng = copy;
  }
  return x;
}

/* The constants of one shape, which is 0 or at least 1e-300. */
typedef struct {
  double center, spread; /* a spread of 0 marks the shapes 0 and 1 */
  double power;          /* 1 / shape if that is below 1, else 0 */
} cc_gamma_law;

/* The variate is value * exp(log_scale). */
typedef struct {
  double value, log_scale;
} cc_gamma_variate;

static inline cc_gamma_law cc_gamma_law_of(double shape) {
  if (shape == 0 || shape == 1) {
    return (cc_gamma_law){shape, 0, 0};
  }
  const double center = shape + (shape < 1) - 1.0 / 3;
  return (cc_gamma_law){center, 1 / sqrt(9 * center),
                        shape < 1 ? 1 / shape : 0};
}

CC_HOT cc_gamma_variate cc_gamma(const cc_variates *tables, cc_gamma_law law,
                                 cc_rng *rng) {
  if (law.spread == 0) {
    return law.center == 0 ? (cc_gamma_variate){1, -INFINITY}
                           : (cc_gamma_variate){cc_exponential(tables, rng), 0};
  }
  const double log_scale =
      law.power > 0 ? -law.power * cc_exponential(tables, rng) : 0;
  for (;;) {
    const double x = cc_normal(tables, rng);
    const double w = law.spread * x;
    const double root = 1 + w;
    const double cube = root * root * root;
    const double u = cc_rng_uniform(rng);
    /* The log of the acceptance probability is 3 center times the series of
     * log(1 + w) from its fourth term on, which `loss` bounds. */
    const double loss = 0.75 * law.center * (w * w) * (w * w);
    const double least_root = w < 0 ? root : 1;
    if ((1 - u) * least_root > loss ||
        (root > 0 &&
         log(u) < 3 * law.center * (log1p(w) - w * (1 - w * (0.5 - w / 3))))) {
      return (cc_gamma_variate){law.center * cube, log_scale};
    }
  }
}

/* A Beta variate and its complement. At least one shape is positive. */
static inline cc_tails cc_beta_variate(const cc_variates *tables,
                                       cc_gamma_law first, cc_gamma_law second,
                                       cc_rng *rng) {
  cc_gamma_variate a = cc_gamma(tables, first, rng);
  cc_gamma_variate b = cc_gamma(tables, second, rng);
  if (a.log_scale < b.log_scale) {
    a.value *= exp(a.log_scale - b.log_scale);
  } else if (a.log_scale > b.log_scale) {
    b.value *= exp(b.log_scale - a.log_scale);
  }
  const double total = a.value + b.value;
  return (cc_tails){a.value / total, b.value / total};
}

/* The successes in `n` trials, a whole number, in O(log n) time. */
double cc_binomial_variate(const cc_variates *tables, double n, double p,
                           cc_rng *rng);

#endif
