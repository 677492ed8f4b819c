#include "spread.h"

#include "../simd/kernels.h"
#include "../sizes.h"

#include <math.h>

enum { CHUNK = 256 };

typedef struct {
  const cc_kernels *kernels;
  const cc_estimates *data;
  const double *inclusion;
  double *gain;
} spread_job;

static void add_spread(const void *data, cc_range range, double *sums) {
  const spread_job *const job = data;
  double log_factor[CHUNK];
  double mean[CHUNK];
  double variance[CHUNK];
  double third[CHUNK];
  double fourth[CHUNK];
  for (size_t first = range.first; first < range.end; first += CHUNK) {
    const cc_range chunk = {first, cc_min(first + CHUNK, range.end),
                            range.worker};
    job->kernels->slab_moments(&(cc_slab_job){job->data, first, log_factor,
                                              mean, variance, third, fourth},
                               chunk);
    for (size_t i = first, k = 0; i < chunk.end; i++, k++) {
      const double p = log_factor[k] > -INFINITY ? job->inclusion[i] : 0;
      job->gain[i] = 0;
      if (p == 0) {
        continue;
      }
      /* The posterior mean lies `center` from 0 and `gap` from the slab's. */
      const double slab_mean = mean[k] / cc_se(job->data, i);
      const double center = p * slab_mean;
      const double gap = (1 - p) * slab_mean;
      const double v = variance[k];
      sums[CC_SPREAD_MEAN] += p * v + center * gap;
      sums[CC_SPREAD_WITHIN] +=
          p * (fourth[k] - v * v + 4 * gap * (third[k] + gap * v));
      job->gain[i] = p < 1 ? v + (gap - center) * slab_mean : 0;
    }
  }
}

void cc_distance_spread(cc_runner *runner, const cc_estimates *data,
                        const double *inclusion, double *sums, double *gain) {
  cc_sum_over(runner, data->n, 15, add_spread,
              &(spread_job){runner->kernels, data, inclusion, gain},
              CC_SPREAD_SUMS, sums);
}
