#include "tree.h"

#include "../simd/kernels.h"
#include "../sizes.h"

#include <math.h>
#include <string.h>

/* Counts with less posterior probability get no message. */
static const double POSTERIOR_FLOOR = 1e-50;

static size_t most_kept(size_t coordinates) {
  const double width = sqrt(-2 * log(CC_TREE_FLOOR) * (double)coordinates);
  return cc_min(coordinates + 1, (size_t)width + 2);
}

static size_t nodes_at(const cc_tree *tree, size_t height) {
  return ((tree->n_leaves - 1) >> height) + 1;
}

void cc_tree_layout(cc_tree *tree, cc_arena *arena, size_t n_leaves,
                    size_t leaf_size) {
  tree->n_leaves = n_leaves;
  for (size_t height = 0;; height++) {
    const size_t n = nodes_at(tree, height);
    cc_tree_level *const level = &tree->level[height];
    level->capacity = height == 0
                          ? most_kept(leaf_size)
                          : 2 * most_kept(leaf_size << (height - 1)) - 1;
    level->law = cc_arena_take(arena, n, sizeof(cc_window));
    level->message = cc_arena_take(arena, n, sizeof(cc_window));
    level->law_store =
        cc_arena_take(arena, n * level->capacity, sizeof(double));
    level->message_store =
        cc_arena_take(arena, n * level->capacity, sizeof(double));
    if (n == 1) {
      tree->height = height;
      return;
    }
  }
}

/* Narrows `window` to where its product with `factor`, if any, reaches `least`.
 */
static inline cc_window trim(cc_window window, const cc_window *factor,
                             double least) {
  ptrdiff_t first = window.first;
  ptrdiff_t last = window.end - 1;
  while (first < last &&
         *cc_at(window, first) * (factor ? *cc_at(*factor, first) : 1) <
             least) {
    first++;
  }
  while (last > first &&
         *cc_at(window, last) * (factor ? *cc_at(*factor, last) : 1) < least) {
    last--;
  }
  return (cc_window){cc_at(window, first), first, last + 1};
}

void cc_tree_set_leaf(const cc_tree *tree, size_t leaf, cc_window law) {
  const cc_tree_level *const leaves = &tree->level[0];
  double *const store = leaves->law_store + leaf * leaves->capacity;
  memcpy(store, law.value, (size_t)(law.end - law.first) * sizeof(double));
  leaves->law[leaf] = (cc_window){store, law.first, law.end};
}

void cc_tree_set_coordinates(const cc_kernels *kernels, cc_tree *tree,
                             const double *log_factor, size_t n, double tilt) {
  const cc_tree_level *const leaves = &tree->level[0];
  double *const spike = leaves->message_store; /* free until the way down */
  double *const slab = spike + n;
  kernels->tilted_odds(log_factor, n, tilt, spike, slab);
  tree->n_leaves = n;
  for (size_t i = 0; i < n; i++) {
    double *const store = leaves->law_store + 2 * i;
    store[0] = spike[i];
    store[1] = slab[i];
    leaves->law[i] = trim((cc_window){store, 0, 2}, NULL, CC_TREE_FLOOR);
  }
}

/* The step between one level of children and their parents. */
typedef struct {
  const cc_kernels *kernels;
  const cc_tree_level *children, *parents;
  size_t n_children;
  double cost;
} level_job;

static level_job level_below(const cc_runner *runner, const cc_tree *tree,
                             size_t height) {
  const cc_tree_level *const children = &tree->level[height - 1];
  const double width = (double)(children->law[0].end - children->law[0].first);
  return (level_job){runner->kernels, children, children + 1,
                     nodes_at(tree, height - 1), 20 + width * width / 16};
}

static void multiply_pairs(const void *data, cc_range range) {
  const level_job *const job = data;
  for (size_t node = range.first; node < range.end; node++) {
    const cc_window left = job->children->law[2 * node];
    if (2 * node + 1 == job->n_children) {
      job->parents->law[node] = left;
      continue;
    }
    const cc_window right = job->children->law[2 * node + 1];
    const cc_window product = {
        job->parents->law_store + node * job->parents->capacity,
        left.first + right.first, left.end + right.end - 1};
    job->kernels->slide(left, -1, right, product);
    job->parents->law[node] = trim(product, NULL, CC_TREE_FLOOR);
  }
}

void cc_tree_multiply(cc_runner *runner, const cc_tree *tree) {
  for (size_t height = 1; height <= tree->height; height++) {
    const level_job job = level_below(runner, tree, height);
    cc_for_each(runner, nodes_at(tree, height), job.cost, multiply_pairs, &job);
  }
}

static void pass_to_children(const void *data, cc_range range) {
  const level_job *const job = data;
  const cc_tree_level *const children = job->children;
  for (size_t node = range.first; node < range.end; node++) {
    const cc_window from_parent = job->parents->message[node / 2];
    if ((node ^ 1) == job->n_children) {
      children->message[node] = from_parent;
      continue;
    }
    const cc_window law = children->law[node];
    const cc_window message = {children->message_store +
                                   node * children->capacity,
                               law.first, law.end};
    job->kernels->slide(children->law[node ^ 1], 1, from_parent, message);
    children->message[node] = trim(message, &law, POSTERIOR_FLOOR);
  }
}

void cc_tree_pass_down(cc_runner *runner, const cc_tree *tree,
                       cc_window message) {
  const cc_tree_level *const root = cc_tree_root(tree);
  root->message[0] = trim(message, root->law, POSTERIOR_FLOOR);
  for (size_t height = tree->height; height > 0; height--) {
    const level_job job = level_below(runner, tree, height);
    cc_for_each(runner, job.n_children, job.cost, pass_to_children, &job);
  }
}

/* The left child's count, by inverting its law given the total. */
static ptrdiff_t draw_left(cc_window left, cc_window right, ptrdiff_t total,
                           double mass) {
  ptrdiff_t count = cc_later(left.first, total - right.end + 1);
  const ptrdiff_t last = cc_earlier(left.end - 1, total - right.first);
  for (; count < last; count++) {
    mass -= *cc_at(left, count) * *cc_at(right, total - count);
    if (mass < 0) {
      break;
    }
  }
  return count;
}

void cc_tree_scatter(const cc_tree *tree, ptrdiff_t total, cc_rng *rng,
                     double *counts, size_t stride) {
  struct branch {
    size_t height, node;
    ptrdiff_t total;
  } waiting[CC_MAX_LEVELS + 1] = {{tree->height, 0, total}};
  size_t n_waiting = total > 0;
  while (n_waiting > 0) {
    struct branch at = waiting[--n_waiting];
    for (; at.height > 0; at.height--) {
      const cc_window *const child =
          tree->level[at.height - 1].law + 2 * at.node;
      ptrdiff_t left = at.total;
      if (2 * at.node + 1 < nodes_at(tree, at.height - 1)) {
        const double mass =
            *cc_at(tree->level[at.height].law[at.node], at.total);
        left =
            draw_left(child[0], child[1], at.total, mass * cc_rng_uniform(rng));
      }
      if (left > 0 && left < at.total) {
        waiting[n_waiting++] =
            (struct branch){at.height - 1, 2 * at.node + 1, at.total - left};
      }
      at.node = 2 * at.node + (left == 0);
      at.total = left > 0 ? left : at.total;
    }
    counts[at.node * stride] = (double)at.total;
  }
}
