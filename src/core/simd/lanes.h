/* A number type of CC_LANES doubles, so that each formula is written once.
 *
 * With one lane, the default, cc_real is a double. With more it is a GNU C
 * vector, and the file that sets CC_LANES names its instructions in CC_TARGET.
 * Arithmetic and comparisons look the same in both; cc_select() replaces `if`.
 */
#ifndef CC_LANES_H
#define CC_LANES_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifndef CC_LANES
#define CC_LANES 1
#endif

#if CC_LANES == 1

#define CC_KERNEL static inline
#define CC_INLINE static inline
typedef double cc_real;
typedef int cc_mask;
typedef uint64_t cc_bits;

CC_INLINE cc_real cc_select(cc_mask test, cc_real yes, cc_real no) {
  return test ? yes : no;
}

#else

#define CC_KERNEL static inline __attribute__((target(CC_TARGET)))
#define CC_INLINE CC_KERNEL __attribute__((always_inline))
typedef double cc_real __attribute__((vector_size(8 * CC_LANES)));
typedef int64_t cc_mask __attribute__((vector_size(8 * CC_LANES)));
typedef uint64_t cc_bits __attribute__((vector_size(8 * CC_LANES)));

CC_INLINE cc_real cc_select(cc_mask test, cc_real yes, cc_real no) {
  return (cc_real)((test & (cc_mask)yes) | (~test & (cc_mask)no));
}

#endif

CC_INLINE cc_bits cc_to_bits(cc_real x) {
  cc_bits bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

CC_INLINE cc_real cc_from_bits(cc_bits bits) {
  cc_real x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

/* `value` in every lane. */
CC_INLINE cc_real cc_all(double value) { return value - (cc_real){0}; }

CC_INLINE cc_real cc_load(const double *from) {
  cc_real x;
  memcpy(&x, from, sizeof x);
  return x;
}

/* Reads at most `available` values; `filler` takes any lanes left. */
CC_INLINE cc_real cc_load_some(const double *from, size_t available,
                               double filler) {
  if (available >= CC_LANES) {
    return cc_load(from);
  }
  double lanes[CC_LANES];
  for (size_t i = 0; i < CC_LANES; i++) {
    lanes[i] = i < available ? from[i] : filler;
  }
  return cc_load(lanes);
}

/* Writes at most `room` values. */
CC_INLINE void cc_store_some(double *to, size_t room, cc_real x) {
  if (room >= CC_LANES) {
    memcpy(to, &x, sizeof x);
    return;
  }
  double lanes[CC_LANES];
  memcpy(lanes, &x, sizeof x);
  for (size_t i = 0; i < room; i++) {
    to[i] = lanes[i];
  }
}

CC_INLINE double cc_total(cc_real x) {
  double lanes[CC_LANES];
  memcpy(lanes, &x, sizeof x);
  double total = 0;
  for (size_t i = 0; i < CC_LANES; i++) {
    total += lanes[i];
  }
  return total;
}

/* `x` where `test` holds, else 0, even if `x` is not finite there. */
CC_INLINE cc_real cc_where(cc_mask test, cc_real x) {
  return cc_select(test, x, cc_all(0));
}

CC_INLINE cc_real cc_abs(cc_real x) {
  return cc_from_bits(cc_to_bits(x) & (UINT64_MAX >> 1));
}

CC_INLINE cc_real cc_at_most(cc_real x, double limit) {
  return cc_select(x > limit, cc_all(limit), x);
}

CC_INLINE cc_real cc_clamp(cc_real x, double limit) {
  return cc_select(x < -limit, cc_all(-limit), cc_at_most(x, limit));
}

/* Coefficients run from the constant up, and `n` is even: the even and the odd
 * powers form two chains that the processor overlaps. */
CC_INLINE cc_real cc_polynomial(const double *coefficient, size_t n,
                                cc_real x) {
  const cc_real square = x * x;
  cc_real even = cc_all(coefficient[n - 2]);
  cc_real odd = cc_all(coefficient[n - 1]);
#pragma GCC unroll 16
  for (size_t i = n - 2; i > 0; i -= 2) {
    even = even * square + coefficient[i - 2];
    odd = odd * square + coefficient[i - 1];
  }
  return even + odd * x;
}

#endif
