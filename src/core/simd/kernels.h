/* The loops that are compiled once for each instruction set.
 *
 * A kernel's header documents it. To add one, list it here and in table.h. */
#ifndef CC_KERNELS_H
#define CC_KERNELS_H

#include "../mixture/component.h"
#include "../products.h"
#include "../runner.h"
#include "../simplex.h"
#include "../sparse/kernel_types.h"
#include "../window.h"

/* gcc misaligns vectors on the Windows stack (GCC bug 54412). */
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32) &&            \
    !defined(CC_NO_SIMD)
#define CC_X86_SIMD
#endif

struct cc_kernels {
  int lanes;
  void (*slide)(cc_window, int, cc_window, cc_window);
  cc_sum_fn log_lines;
  cc_task_fn sum_pairs;
  void (*normalise)(double *, double *, size_t, size_t, int);
  double (*cell_sum)(cc_summary, const double *, size_t);
  void (*fold_block)(double *, double *, size_t);
  double (*add_components)(cc_values, const cc_component *, size_t,
                           const double *, double *);
  void (*allocate)(cc_values, double *, const cc_component *, size_t,
                   cc_members *);
  cc_task_fn evaluate_mixtures;
  cc_task_fn slab_moments;
  double (*cauchy_mass)(cc_cauchy_density, double, double);
  cc_sum_fn tilt_sums;
  void (*tilted_odds)(const double *, size_t, double, double *, double *);
  cc_sum_fn weight_likelihood;
  cc_task_fn weight_inclusion;
  cc_sum_fn rule_sums;
  void (*rule_grid)(double, size_t, cc_rule_grid *);
  double (*rule_mgf)(const cc_rule_grid *, cc_range, double, cc_risk_weights);
};

extern const cc_kernels cc_kernels_scalar, cc_kernels_avx2, cc_kernels_avx512;

/* The widest kernels that this processor runs, of at most `max_lanes` lanes. */
const cc_kernels *cc_choose_kernels(int max_lanes);

#endif
