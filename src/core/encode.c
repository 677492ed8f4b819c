#include "encode.h"

#include <string.h>

/* The slot that holds `key`, or the free one where it belongs. */
static inline cc_slot *find(cc_slot *table, int bits, uint64_t key) {
  const size_t mask = ((size_t)1 << bits) - 1;
  size_t at =
      (size_t)((key ^ key >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - bits));
  while (table[at].code != 0 && table[at].key != key) {
    at = (at + 1) & mask;
  }
  return &table[at];
}

static inline uint64_t key_at(const char *items, size_t width, size_t i) {
  if (width == sizeof(uint32_t)) {
    uint32_t key;
    memcpy(&key, items + i * sizeof key, sizeof key);
    return key;
  }
  uint64_t key;
  memcpy(&key, items + i * sizeof key, sizeof key);
  return key;
}

int cc_encode(cc_encoder *encoder, cc_slot *table, int bits) {
  cc_encoder e = *encoder;
  for (; e.n_done < e.n && e.n_distinct >> (bits - 1) == 0; e.n_done++) {
    const uint64_t key = key_at(e.items, e.width, e.n_done);
    cc_slot *const slot = find(table, bits, key);
    if (slot->code == 0) {
      *slot = (cc_slot){key, (int32_t)++e.n_distinct, (int32_t)e.n_done + 1};
    }
    e.codes[e.n_done] = slot->code;
  }
  *encoder = e;
  return e.n_done == e.n;
}

void cc_grow_table(const cc_slot *table, int bits, cc_slot *larger,
                   int larger_bits) {
  for (size_t i = 0; i < (size_t)1 << bits; i++) {
    if (table[i].code != 0) {
      *find(larger, larger_bits, table[i].key) = table[i];
    }
  }
}
