#include "size.h"

#include "tilt.h"

#include <math.h>
#include <string.h>

/* Tilted probabilities above this are unharmed by what the tree drops. */
static const double RELIABLE = CC_TREE_FLOOR * 1e25;
static const double LOG_NEGLIGIBLE = -32.3;
/* A tree is worth growing at a size whose log bound is this near the best. */
static const double NEAR_BEST = 10;

void cc_size_walk_layout(cc_size_walk *walk, cc_arena *arena, cc_runner *runner,
                         const cc_evidence *evidence) {
  walk->runner = runner;
  cc_forest_layout(&walk->forest, arena, runner, evidence);
  walk->log_choose = cc_arena_take(arena, evidence->n_used + 1, sizeof(double));
  walk->bound = cc_arena_take(arena, evidence->n_used + 1, sizeof(double));
  walk->posterior.value = cc_arena_take(
      arena, cc_tree_root(&walk->forest.top)->capacity, sizeof(double));
}

void cc_size_walk_start(cc_size_walk *walk, const double *log_prior) {
  const size_t n = walk->forest.evidence->n_used;
  walk->log_prior = log_prior;
  walk->status = CC_OK;
  walk->log_mass = -INFINITY;
  walk->forest.tilt = 0;
  double sum = 0;
  double lost = 0; /* Kahan's compensation */
  for (size_t k = 0; 2 * k <= n; k++) {
    walk->log_choose[k] = walk->log_choose[n - k] = sum;
    const double term = log((double)(n - k) / (double)(k + 1)) - lost;
    const double next = sum + term;
    lost = (next - sum) - term;
    sum = next;
  }
  for (size_t k = 0; k <= n; k++) {
    walk->bound[k] = log_prior[k] > -INFINITY ? INFINITY : -INFINITY;
  }
}

/* The log mass of a size, less the logarithm of its tilted probability. */
static double log_scale(const cc_size_walk *walk, cc_tilted law,
                        ptrdiff_t size) {
  return walk->log_prior[size] - walk->log_choose[size] +
         cc_tilted_line(law, (double)size);
}

/* Lowers the bounds to the line of `law`; returns the size with the highest. */
static ptrdiff_t tighten(cc_size_walk *walk, cc_tilted law) {
  const ptrdiff_t n = (ptrdiff_t)walk->forest.evidence->n_used;
  const double rounding = 1e-12 * fabs(law.rest);
  ptrdiff_t best = 0;
  double highest = -INFINITY;
  for (ptrdiff_t size = 0; size <= n; size++) {
    const double line = log_scale(walk, law, size) + rounding;
    const double bound = line < walk->bound[size] ? line : walk->bound[size];
    walk->bound[size] = bound;
    if (bound > highest) {
      highest = bound;
      best = size;
    }
  }
  return best;
}

/* Makes a piece of the sizes that `law` shows reliably and no piece has had. */
static void take_piece(cc_size_walk *walk, cc_tilted law) {
  const cc_window tilted =
      cc_forest_grow(walk->runner, &walk->forest, law.tilt);
  const cc_window piece = {walk->posterior.value, tilted.first, tilted.end};
  double largest = -INFINITY;
  for (ptrdiff_t size = piece.first; size < piece.end; size++) {
    *cc_at(piece, size) = -INFINITY;
    if (*cc_at(tilted, size) >= RELIABLE && walk->bound[size] > -INFINITY) {
      *cc_at(piece, size) =
          log_scale(walk, law, size) + log(*cc_at(tilted, size));
      largest = fmax(largest, *cc_at(piece, size));
      walk->bound[size] = -INFINITY;
    }
  }
  double total = 0;
  for (ptrdiff_t size = piece.first; size < piece.end; size++) {
    *cc_at(piece, size) = exp(*cc_at(piece, size) - largest);
    total += *cc_at(piece, size);
  }
  for (ptrdiff_t size = piece.first; size < piece.end; size++) {
    *cc_at(piece, size) /= total;
  }
  const double log_mass = largest + log(total);
  const double lead = log_mass - walk->log_mass;
  walk->posterior = piece;
  walk->share = 1 / (1 + exp(-lead));
  walk->log_mass = fmax(log_mass, walk->log_mass) + log1p(exp(-fabs(lead)));
}

int cc_size_walk_next(cc_size_walk *walk) {
  const cc_evidence *const evidence = walk->forest.evidence;
  const double negligible =
      walk->log_mass + LOG_NEGLIGIBLE - log1p((double)evidence->n_used);
  cc_tilted law = cc_tilt_by(walk->runner, evidence, walk->forest.tilt);
  ptrdiff_t best = tighten(walk, law);
  while (walk->bound[best] > negligible) {
    const ptrdiff_t size = best;
    law = cc_center_on(walk->runner, evidence, (double)size, law.tilt);
    best = tighten(walk, law);
    if (walk->bound[size] > negligible &&
        walk->bound[size] >= walk->bound[best] - NEAR_BEST) {
      if (!cc_is_centered(law, (double)size)) {
        walk->status = CC_BEYOND_PRECISION;
        return 0;
      }
      take_piece(walk, law);
      return 1;
    }
  }
  return 0;
}

void cc_size_inclusion(cc_size_walk *walk, double *inclusion) {
  memset(inclusion, 0, walk->forest.evidence->n * sizeof(double));
  while (cc_size_walk_next(walk)) {
    const cc_tree_level *const root = cc_tree_root(&walk->forest.top);
    const cc_window message = {root->message_store, root->law->first,
                               root->law->end};
    for (ptrdiff_t size = message.first; size < message.end; size++) {
      *cc_at(message, size) =
          *cc_at(walk->posterior, size) / *cc_at(*root->law, size);
    }
    cc_forest_blend_inclusion(walk->runner, &walk->forest, message, walk->share,
                              inclusion);
  }
}

void cc_size_posterior(cc_size_walk *walk, double *probability) {
  const ptrdiff_t n = (ptrdiff_t)walk->forest.evidence->n_used;
  memset(probability, 0, (size_t)(n + 1) * sizeof(double));
  while (cc_size_walk_next(walk)) {
    for (ptrdiff_t size = 0; size <= n; size++) {
      probability[size] += walk->share * (cc_value_at(walk->posterior, size) -
                                          probability[size]);
    }
  }
}

double cc_size_log_evidence(cc_size_walk *walk) {
  while (cc_size_walk_next(walk)) {
  }
  const cc_evidence *const evidence = walk->forest.evidence;
  double divisor = 0; /* that tilt.h took out */
  for (size_t i = 0; i < evidence->n; i++) {
    divisor += evidence->log_factor[i] > 0 ? evidence->log_factor[i] : 0;
  }
  return walk->log_mass + divisor;
}
