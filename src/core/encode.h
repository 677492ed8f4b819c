/* Numbers the distinct items of an array, in the order in which they appear.
 * Items are equal if their bits are. */
#ifndef CC_ENCODE_H
#define CC_ENCODE_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint64_t key;
  int32_t code;  /* from 1; 0 marks a free slot */
  int32_t first; /* the position, from 1, of the first such item */
} cc_slot;

typedef struct {
  const void *items;
  size_t n, width; /* an item takes 4 or 8 bytes */
  int32_t *codes;
  size_t n_done, n_distinct;
} cc_encoder;

/* Goes on from `n_done` with a table of 2^bits slots, and returns whether it
 * finished before that was half full. */
int cc_encode(cc_encoder *encoder, cc_slot *table, int bits);

/* Moves a table's entries into a larger one, which is all zeros. */
void cc_grow_table(const cc_slot *table, int bits, cc_slot *larger,
                   int larger_bits);

#endif
