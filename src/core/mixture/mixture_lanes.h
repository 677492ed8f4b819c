/* The passes of the mixture sampler over the data, and its draws' values. */
#ifndef CC_MIXTURE_LANES_H
#define CC_MIXTURE_LANES_H

#include "../runner.h"
#include "../simd/mills.h"
#include "component.h"

/* A floor far below any density that matters keeps every ratio finite. */
CC_INLINE cc_real cc_component_density(const cc_component *component,
                                       cc_real x) {
  const cc_real gap = x - component->mean;
  return component->height *
         cc_exp(-cc_at_most(component->sharpness * gap * gap, 250));
}

/* Sets `changed` to `density`, or to zeros if that is NULL, plus components
 * whose heights may be negative. Returns the log likelihood. */
CC_KERNEL double cc_add_components(cc_values data,
                                   const cc_component *component,
                                   size_t n_components, const double *density,
                                   double *changed) {
  static const double ones[] = {1, 1, 1, 1, 1, 1, 1, 1};
  cc_real total = cc_all(0);
  for (size_t i = 0; i < data.n; i += CC_LANES) {
    const size_t room = data.n - i;
    const cc_real x = cc_load_some(data.x + i, room, 0);
    const cc_real before =
        density ? cc_load_some(density + i, room, 0) : cc_all(0);
    cc_real after = before;
    for (size_t k = 0; k < n_components; k++) {
      after += cc_component_density(&component[k], x);
    }
    /* What is left after a subtraction is known only to rounding. */
    const cc_real least = 1e-17 * before + 1e-300;
    after = cc_select(after > least, after, least);
    total += cc_load_some(data.count ? data.count + i : ones, room, 0) *
             cc_log(after);
    cc_store_some(changed + i, room, after);
  }
  return cc_total(total);
}

/* Gives each of at most CC_ALLOCATION_CHUNK values to the component at which
 * its `level`, a uniform share of its density, is used up. That array has room
 * for a whole chunk, is -1 past the values, and is overwritten. */
CC_KERNEL void cc_allocate(cc_values data, double *level,
                           const cc_component *component, size_t n_components,
                           cc_members *members) {
  for (size_t k = 0; k < n_components; k++) {
    cc_real count = cc_all(0);
    cc_real sum = cc_all(0);
    cc_real squares = cc_all(0);
    for (size_t i = 0; i < data.n; i += CC_LANES) {
      const cc_real x = cc_load_some(data.x + i, data.n - i, 0);
      const cc_real before = cc_load(level + i);
      const cc_real after =
          k + 1 < n_components ? before - cc_component_density(&component[k], x)
                               : cc_all(-1);
      const cc_mask chosen = (before >= 0) & (after < 0);
      const cc_real gap = cc_where(chosen, x - component[k].mean);
      count += cc_where(chosen, cc_all(1));
      sum += gap;
      squares += gap * gap;
      cc_store_some(level + i, CC_LANES, after);
    }
    const double found = cc_total(count);
    if (found > 0) {
      members[k].count += found;
      members[k].sum += cc_total(sum);
      members[k].squares += cc_total(squares);
    }
  }
}

CC_INLINE double cc_mixture_at(const cc_mixture_values *job, cc_range own,
                               double x) {
  cc_real total = cc_all(0);
  for (size_t k = own.first; k < own.end; k += CC_LANES) {
    const cc_real sd = cc_load_some(job->sd + k, own.end - k, 1);
    const cc_real z =
        cc_clamp((x - cc_load_some(job->mean + k, own.end - k, 0)) / sd, 40);
    const cc_real height = cc_exp(-z * z / 2) / CC_SQRT_2PI;
    cc_real value = height / sd;
    if (job->cumulative) {
      const cc_real tail = height * cc_normal_tail(cc_abs(z)).mills;
      value = cc_select(z < 0, tail, 1 - tail);
    }
    total += cc_load_some(job->weight + k, own.end - k, 0) * value;
  }
  return cc_total(total);
}

/* Fills some cells of a cc_mixture_values. */
CC_KERNEL void cc_evaluate_mixtures(const void *data, cc_range cells) {
  const cc_mixture_values *const job = data;
  for (size_t cell = cells.first; cell < cells.end; cell++) {
    const size_t i = cell % job->n_mixtures;
    const cc_range own = {i > 0 ? (size_t)job->end[i - 1] : 0,
                          (size_t)job->end[i], 0};
    job->values[cell] = cc_mixture_at(
        job, own,
        job->points[job->shared_points ? cell / job->n_mixtures : cell]);
  }
}

#endif
