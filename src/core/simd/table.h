/* Compiles every kernel at the width that the including file has set. */
#ifndef CC_TABLE_H
#define CC_TABLE_H

#include "../mixture/mixture_lanes.h"
#include "../pairs_lanes.h"
#include "../products_lanes.h"
#include "../simplex_lanes.h"
#include "../sparse/odds_lanes.h"
#include "../sparse/rule_lanes.h"
#include "../sparse/slab_lanes.h"
#include "../triangle_lanes.h"
#include "../window_lanes.h"
#include "kernels.h"

#define CC_KERNEL_TABLE                                                        \
  {                                                                            \
    .lanes = CC_LANES, .slide = cc_slide, .fold_block = cc_fold_block,         \
    .add_components = cc_add_components, .allocate = cc_allocate,              \
    .evaluate_mixtures = cc_evaluate_mixtures, .log_lines = cc_log_lines,      \
    .sum_pairs = cc_sum_pairs, .normalise = cc_normalise,                      \
    .cell_sum = cc_cell_sum, .slab_moments = cc_slab_moments,                  \
    .cauchy_mass = cc_cauchy_mass, .tilt_sums = cc_tilt_sums,                  \
    .tilted_odds = cc_tilted_odds, .weight_likelihood = cc_weight_likelihood,  \
    .weight_inclusion = cc_weight_inclusion, .rule_sums = cc_rule_sums,        \
    .rule_grid = cc_fill_rule_grid, .rule_mgf = cc_rule_mgf,                   \
  }

#endif
