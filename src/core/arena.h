/* Carves arrays out of a caller-owned workspace.
 *
 * A routine writes its layout once and runs it twice: on an arena with no
 * memory, to learn the size, and on the real one. */
#ifndef CC_ARENA_H
#define CC_ARENA_H

#include <stddef.h>

typedef struct {
  char *memory; /* NULL while measuring */
  size_t used;
} cc_arena;

static inline void *cc_arena_take(cc_arena *arena, size_t count, size_t size) {
  void *const array = arena->memory ? arena->memory + arena->used : NULL;
  const size_t cache_line = 64;
  arena->used += (count * size + cache_line - 1) / cache_line * cache_line;
  return array;
}

#endif
