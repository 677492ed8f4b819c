/* The law of a sum of independent counts, as a binary tree of convolutions.
 *
 * Each node keeps only the probabilities above CC_TREE_FLOOR. By Hoeffding's
 * inequality that is O(sqrt(m)) of them for m coordinates, so a level costs
 * O(n) time. The product of two that are kept is never subnormal. */
#ifndef CC_TREE_H
#define CC_TREE_H

#include "../arena.h"
#include "../rng.h"
#include "../runner.h"
#include "../window.h"

#define CC_TREE_FLOOR 1e-150
enum { CC_MAX_LEVELS = 32 };

/* A node's posterior is its `law` times its `message`. Each node owns
 * `capacity` doubles in either store. */
typedef struct {
  size_t capacity;
  cc_window *law, *message;
  double *law_store, *message_store;
} cc_tree_level;

typedef struct {
  size_t n_leaves; /* may be lowered after the layout */
  size_t height;
  cc_tree_level level[CC_MAX_LEVELS]; /* from the leaves up */
} cc_tree;

/* Each leaf counts the signals among at most `leaf_size` coordinates. */
void cc_tree_layout(cc_tree *tree, cc_arena *arena, size_t n_leaves,
                    size_t leaf_size);

static inline const cc_tree_level *cc_tree_root(const cc_tree *tree) {
  return &tree->level[tree->height];
}

/* Copies in the law of one leaf. */
void cc_tree_set_leaf(const cc_tree *tree, size_t leaf, cc_window law);

/* Makes leaf i one coordinate, with log odds log_factor[i] + tilt. */
void cc_tree_set_coordinates(const cc_kernels *kernels, cc_tree *tree,
                             const double *log_factor, size_t n, double tilt);

/* Sets every law from those of the leaves. */
void cc_tree_multiply(cc_runner *runner, const cc_tree *tree);

/* Sets every message from the root's, under which its posterior sums to 1. */
void cc_tree_pass_down(cc_runner *runner, const cc_tree *tree,
                       cc_window message);

/* Draws the leaves' counts given their `total`, which the root's law allows.
 * Writes those that are not 0 to counts[leaf * stride]. */
void cc_tree_scatter(const cc_tree *tree, ptrdiff_t total, cc_rng *rng,
                     double *counts, size_t stride);

#endif
