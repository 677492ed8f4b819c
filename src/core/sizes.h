/* Arithmetic on lengths. */
#ifndef CC_SIZES_H
#define CC_SIZES_H

#include <stddef.h>

#define CC_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

static inline size_t cc_min(size_t a, size_t b) { return a < b ? a : b; }

static inline size_t cc_max(size_t a, size_t b) { return a > b ? a : b; }

/* The number of groups of `size` that hold `n` items. */
static inline size_t cc_groups(size_t n, size_t size) {
  return (n + size - 1) / size;
}

#endif
