/* Random streams: Blackman and Vigna's xoshiro256++, started by SplitMix64.
 *
 * A stream depends on the call's seed and on the key of its task, never on the
 * thread that runs it. */
#ifndef CC_RNG_H
#define CC_RNG_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint64_t state[4];
} cc_rng;

/* The seed of task `key` under `seed`. Nest calls for keys with several parts.
 */
static inline uint64_t cc_subseed(uint64_t seed, uint64_t key) {
  uint64_t bits = seed + (key + 1) * UINT64_C(0x9e3779b97f4a7c15);
  bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

static inline cc_rng cc_rng_stream(uint64_t seed, uint64_t key) {
  const uint64_t task = cc_subseed(seed, key);
  return (cc_rng){{cc_subseed(task, 0), cc_subseed(task, 1),
                   cc_subseed(task, 2), cc_subseed(task, 3)}};
}

static inline uint64_t cc_rotate(uint64_t bits, int by) {
  return (bits << by) | (bits >> (64 - by));
}

static inline uint64_t cc_rng_bits(cc_rng *rng) {
  uint64_t *const s = rng->state;
  const uint64_t bits = cc_rotate(s[0] + s[3], 23) + s[0];
  const uint64_t carry = s[1] << 17;
  s[2] ^= s[0];
  s[3] ^= s[1];
  s[1] ^= s[2];
  s[0] ^= s[3];
  s[2] ^= carry;
  s[3] = cc_rotate(s[3], 45);
  return bits;
}

/* Uniform on (0, 1), with 1 - u exact. */
static inline double cc_rng_uniform(cc_rng *rng) {
  return ((double)(int64_t)(cc_rng_bits(rng) >> 12) + 0.5) * 0x1p-52;
}

/* Uniform on 0 to n - 1, for n far below 2^52. */
static inline size_t cc_rng_below(cc_rng *rng, size_t n) {
  return (size_t)(int64_t)(cc_rng_uniform(rng) * (double)(int64_t)n);
}

#endif
