#include "forest.h"

#include "../sizes.h"

enum { MIN_BLOCK = 32, MAX_BLOCK = 4096, BLOCKS_WANTED = 64 };

void cc_forest_layout(cc_forest *forest, cc_arena *arena,
                      const cc_runner *runner, const cc_evidence *evidence) {
  size_t size = MIN_BLOCK;
  while (size < MAX_BLOCK && size * BLOCKS_WANTED < evidence->n) {
    size *= 2;
  }
  forest->kernels = runner->kernels;
  forest->evidence = evidence;
  forest->block_size = size;
  cc_tree_layout(&forest->top, arena, cc_groups(evidence->n, size), size);
  const size_t workers = (size_t)runner->threads;
  forest->block = cc_arena_take(arena, workers, sizeof(cc_tree));
  for (size_t worker = 0; worker < workers; worker++) {
    cc_tree measured;
    cc_tree_layout(forest->block ? &forest->block[worker] : &measured, arena,
                   size, 1);
  }
}

const cc_tree *cc_forest_block(const cc_forest *forest, size_t block,
                               size_t worker) {
  cc_tree *const tree = &forest->block[worker];
  const size_t first = block * forest->block_size;
  cc_tree_set_coordinates(
      forest->kernels, tree, forest->evidence->log_factor + first,
      cc_min(forest->block_size, forest->evidence->n - first), forest->tilt);
  cc_runner inner = cc_inner_runner(forest->kernels);
  cc_tree_multiply(&inner, tree);
  return tree;
}

static void grow_blocks(const void *data, cc_range blocks) {
  const cc_forest *const forest = data;
  for (size_t block = blocks.first; block < blocks.end; block++) {
    const cc_tree *const tree = cc_forest_block(forest, block, blocks.worker);
    cc_tree_set_leaf(&forest->top, block, cc_tree_root(tree)->law[0]);
  }
}

cc_window cc_forest_grow(cc_runner *runner, cc_forest *forest, double tilt) {
  forest->tilt = tilt;
  cc_for_each(runner, forest->top.n_leaves,
              CC_BLOCK_COST * (double)forest->block_size, grow_blocks, forest);
  cc_tree_multiply(runner, &forest->top);
  return cc_tree_root(&forest->top)->law[0];
}

typedef struct {
  const cc_forest *forest;
  double share;
  double *inclusion;
} blend_job;

static void blend_blocks(const void *data, cc_range blocks) {
  const blend_job *const job = data;
  const cc_forest *const forest = job->forest;
  cc_runner inner = cc_inner_runner(forest->kernels);
  for (size_t block = blocks.first; block < blocks.end; block++) {
    const cc_tree *const tree = cc_forest_block(forest, block, blocks.worker);
    cc_tree_pass_down(&inner, tree, forest->top.level[0].message[block]);
    double *const inclusion = job->inclusion + block * forest->block_size;
    for (size_t i = 0; i < tree->n_leaves; i++) {
      const cc_window law = tree->level[0].law[i];
      const cc_window message = tree->level[0].message[i];
      const double in = cc_value_at(law, 1) * cc_value_at(message, 1);
      const double out = cc_value_at(law, 0) * cc_value_at(message, 0);
      inclusion[i] += job->share * (in / (in + out) - inclusion[i]);
    }
  }
}

void cc_forest_blend_inclusion(cc_runner *runner, const cc_forest *forest,
                               cc_window message, double share,
                               double *inclusion) {
  cc_tree_pass_down(runner, &forest->top, message);
  cc_for_each(runner, forest->top.n_leaves,
              3 * CC_BLOCK_COST * (double)forest->block_size, blend_blocks,
              &(blend_job){forest, share, inclusion});
}
