/* Sums and products over coordinates that are independent under a tilt. */
#ifndef CC_ODDS_LANES_H
#define CC_ODDS_LANES_H

#include "../products_lanes.h"
#include "kernel_types.h"

/* The probabilities of 0 and of a signal, each to full relative accuracy. */
typedef struct {
  cc_real spike, slab;
} cc_odds;

CC_INLINE cc_odds cc_from_log_odds(cc_real log_odds) {
  const cc_real ratio = cc_exp(-cc_abs(log_odds));
  const cc_real larger = 1 / (1 + ratio);
  const cc_real smaller = ratio * larger;
  return (cc_odds){cc_select(log_odds > 0, smaller, larger),
                   cc_select(log_odds > 0, larger, smaller)};
}

CC_INLINE cc_real cc_load_log_factor(const double *log_factor, size_t i,
                                     size_t end) {
  return i < end ? cc_load_some(log_factor + i, end - i, -INFINITY)
                 : cc_all(-INFINITY);
}

CC_KERNEL void cc_tilted_odds(const double *log_factor, size_t n, double tilt,
                              double *spike, double *slab) {
  for (size_t i = 0; i < n; i += CC_LANES) {
    const cc_odds odds =
        cc_from_log_odds(cc_load_log_factor(log_factor, i, n) + tilt);
    cc_store_some(spike + i, n - i, odds.spike);
    cc_store_some(slab + i, n - i, odds.slab);
  }
}

/* Adds the CC_TILT_SUMS of a cc_odds_job. */
CC_KERNEL void cc_tilt_sums(const void *data, cc_range range, double *sums) {
  const cc_odds_job *const job = data;
  cc_real likely = cc_all(0);
  cc_real excess = cc_all(0);
  cc_real variance = cc_all(0);
  cc_real crossed = cc_all(0);
  cc_scaled mode_mass = {cc_all(1), cc_all(0)};
  for (size_t i = range.first; i < range.end; i += CC_LANES) {
    const cc_real factor = cc_load_log_factor(job->log_factor, i, range.end);
    const cc_mask on = factor + job->tilt > 0;
    const cc_odds odds = cc_from_log_odds(factor + job->tilt);
    likely += cc_where(on, cc_all(1));
    excess += cc_select(on, -odds.spike, odds.slab);
    variance += odds.spike * odds.slab;
    crossed += cc_select(on, cc_where(factor < 0, factor),
                         cc_where(factor > 0, -factor));
    mode_mass =
        cc_scaled_times(mode_mass, cc_select(on, odds.slab, odds.spike));
  }
  sums[CC_LIKELY] += cc_total(likely);
  sums[CC_EXCESS] += cc_total(excess);
  sums[CC_VARIANCE] += cc_total(variance);
  sums[CC_REST] += cc_total(crossed) - cc_scaled_log(mode_mass);
}

/* Adds, for each of at most CC_MAX_SUMS nodes, log(spike + slab * boost). A
 * boost lies within a factor 1e70 of 1. */
CC_KERNEL void cc_weight_likelihood(const void *data, cc_range range,
                                    double *sums) {
  const cc_odds_job *const job = data;
  cc_scaled product[CC_MAX_SUMS];
  cc_start_products(product, job->n_nodes);
  for (size_t i = range.first; i < range.end;
       i += (size_t)CC_FACTORS * CC_LANES) {
    cc_real spike[CC_FACTORS];
    cc_real slab[CC_FACTORS];
#pragma GCC unroll 4
    for (size_t k = 0; k < CC_FACTORS; k++) {
      const cc_odds odds = cc_from_log_odds(
          cc_load_log_factor(job->log_factor, i + k * CC_LANES, range.end) +
          job->tilt);
      spike[k] = odds.spike;
      slab[k] = odds.slab;
    }
    for (size_t j = 0; j < job->n_nodes; j++) {
      product[j] = cc_times_lines(product[j], spike, job->boost[j], slab);
    }
  }
  cc_add_logs(product, job->n_nodes, sums);
}

/* Averages the probability of a signal over the nodes, by their weights. The
 * result is exactly 1 where the other outcome is too rare to show. */
CC_KERNEL void cc_weight_inclusion(const void *data, cc_range range) {
  const cc_odds_job *const job = data;
  for (size_t i = range.first; i < range.end; i += CC_LANES) {
    const cc_odds odds = cc_from_log_odds(
        cc_load_log_factor(job->log_factor, i, range.end) + job->tilt);
    cc_real in = cc_all(0);
    cc_real out = cc_all(0);
    for (size_t j = 0; j < job->n_nodes; j++) {
      const cc_real share =
          job->weight[j] / (odds.spike + odds.slab * job->boost[j]);
      in += share * job->boost[j];
      out += share;
    }
    in *= odds.slab;
    cc_store_some(job->inclusion + i, range.end - i,
                  in / (in + out * odds.spike));
  }
}

#endif
