/* The tree of tree.h over all coordinates, in O(n) memory.
 *
 * Only the levels above blocks of coordinates are stored. A worker rebuilds the
 * tree of a block, in its cache, each time it is needed. */
#ifndef CC_FOREST_H
#define CC_FOREST_H

#include "model.h"
#include "tree.h"

typedef struct {
  const cc_kernels *kernels;
  const cc_evidence *evidence;
  double tilt;
  size_t block_size;
  cc_tree top;    /* a leaf per block */
  cc_tree *block; /* one per worker */
} cc_forest;

/* Nanoseconds per coordinate to build the tree of a block. */
#define CC_BLOCK_COST 40.0

void cc_forest_layout(cc_forest *forest, cc_arena *arena,
                      const cc_runner *runner, const cc_evidence *evidence);

/* Builds the top tree, and returns the law of the number of signals. */
cc_window cc_forest_grow(cc_runner *runner, cc_forest *forest, double tilt);

/* Builds the tree of one block, which lasts until that worker's next. */
const cc_tree *cc_forest_block(const cc_forest *forest, size_t block,
                               size_t worker);

/* Moves each inclusion probability by `share` of the way to its value under
 * the root's `message`. */
void cc_forest_blend_inclusion(cc_runner *runner, const cc_forest *forest,
                               cc_window message, double share,
                               double *inclusion);

#endif
