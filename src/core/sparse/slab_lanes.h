/* The log factor, and the posterior moments given the slab, for each slab.
 * Here theta is in standard errors, so that z ~ N(theta, 1). */
#ifndef CC_SLAB_LANES_H
#define CC_SLAB_LANES_H

#include "../runner.h"
#include "../simd/mills.h"
#include "kernel_types.h"

/* The mean is offset + z where `anchored`, and offset elsewhere: far from 0, a
 * small shift from z would be lost in a sum. Other moments are central. */
typedef struct {
  cc_real log_factor;
  cc_mask anchored;
  cc_real offset, variance, third, fourth;
} cc_slab_posterior;

/* Beyond this, exp(-z^2 / 2) is 0. */
#define CC_FAR 40.0

/* From sum[k], the integral of (theta - pivot)^k times an unnormalised density,
 * where the pivot is z if `anchored` and 0 if not. */
CC_INLINE cc_slab_posterior cc_center_moments(cc_real log_factor,
                                              cc_mask anchored,
                                              const cc_real *sum) {
  const cc_real inverse = 1 / sum[0];
  const cc_real m1 = sum[1] * inverse;
  const cc_real m2 = sum[2] * inverse;
  const cc_real m3 = sum[3] * inverse;
  const cc_real m4 = sum[4] * inverse;
  return (cc_slab_posterior){log_factor,
                             anchored,
                             m1,
                             m2 - m1 * m1,
                             m3 - m1 * (3 * m2 - 2 * m1 * m1),
                             m4 - m1 * (4 * m3 - m1 * (6 * m2 - 3 * m1 * m1))};
}

/* On the side of z ("near") the posterior is N(|z| - rate, 1) cut at 0, and on
 * the far side N(|z| + rate, 1). Each side weighs as much as its Mills ratio.
 */
CC_INLINE cc_slab_posterior cc_laplace_posterior(cc_real z, cc_real rate) {
  const cc_real peak = cc_abs(z) - rate;
  const cc_mask anchored = peak > 0;
  const cc_tail near = cc_normal_tail(cc_abs(peak));
  const cc_tail far = cc_normal_tail(cc_abs(z) + rate);

  /* Once the peak is past 0, moments are about it, and are scaled by `damp`. */
  const cc_real p = cc_where(anchored, cc_at_most(peak, CC_FAR));
  const cc_real damp = cc_exp(-0.5 * p * p);
  const cc_real inside = CC_SQRT_2PI - damp * near.mills;
  const cc_real *const n = near.moment;
  const cc_real *const f = far.moment;
  const cc_real near_sum[] = {
      cc_select(anchored, inside, near.mills),
      cc_select(anchored, damp, near.mills * n[0]),
      cc_select(anchored, inside - p * damp, near.mills * n[1]),
      cc_select(anchored, (p * p + 2) * damp, near.mills * n[2]),
      cc_select(anchored, 3 * inside - p * (p * p + 3) * damp,
                near.mills * n[3])};
  const cc_real far_mass = damp * far.mills;
  const cc_real sum[] = {
      near_sum[0] + far_mass, near_sum[1] - far_mass * (f[0] + p),
      near_sum[2] + far_mass * (f[1] + p * (2 * f[0] + p)),
      near_sum[3] - far_mass * (f[2] + p * (3 * f[1] + p * (3 * f[0] + p))),
      near_sum[4] +
          far_mass *
              (f[3] + p * (4 * f[2] + p * (6 * f[1] + p * (4 * f[0] + p))))};

  cc_slab_posterior posterior = cc_center_moments(
      cc_where(anchored, 0.5 * peak * peak) + cc_log(0.5 * rate * sum[0]),
      anchored, sum);
  const cc_real side = cc_select(z < 0, cc_all(-1), cc_all(1));
  posterior.offset = side * (posterior.offset - cc_where(anchored, rate));
  posterior.third *= side;
  return posterior;
}

/* The trapezoidal rule on the nodes theta = (k + 1/2) h, plus the residues at
 * the poles +-i scale, which leaves a relative error of exp(-2 pi^2 / h^2). */
CC_INLINE cc_slab_posterior cc_cauchy_posterior(cc_real z, cc_real scale) {
  enum { HALF_NODES = 12 };
  const double h = 0.75;
  const cc_mask anchored = cc_abs(z) > 8;
  const cc_real bounded = cc_clamp(z, 1e100);
  const cc_real near = cc_clamp(z, CC_FAR);
  const cc_real unit = bounded * bounded + scale * scale + 1;
  const cc_real from_pivot = cc_where(cc_abs(z) <= 8, z);

  /* Nodes pair off about z + middle, a whole multiple of h. */
  const cc_real middle = h * cc_round(near * (1 / h)) - near;
  cc_real sum[CC_MOMENTS + 1] = {cc_all(0), cc_all(0), cc_all(0), cc_all(0),
                                 cc_all(0)};
  const cc_real height = unit * cc_exp(-0.5 * middle * middle - h * h / 8);
  const cc_real lean = cc_exp(-0.5 * h * middle);
  for (int side = -1; side <= 1; side += 2) {
    const cc_real half_step = side > 0 ? lean : 1 / lean;
    cc_real gauss = height * half_step;
    cc_real ratio = half_step * half_step;
    for (int k = 0; k < HALF_NODES; k++) {
      const cc_real error = middle + side * (k + 0.5) * h;
      const cc_real theta = bounded + error;
      cc_real term = gauss / (theta * theta + scale * scale);
#pragma GCC unroll 5
      for (int power = 0; power <= CC_MOMENTS; power++) {
        sum[power] += term;
        term *= from_pivot + error;
      }
      ratio *= exp(-h * h);
      gauss *= ratio;
    }
  }

  const cc_real pole = cc_at_most(scale, 2 * CC_PI / h);
  const cc_real decay = cc_exp(-2 * CC_PI / h * pole);
  const cc_real residue = cc_where(
      scale <= pole, 2 * CC_PI / h * cc_exp(0.5 * (pole * pole - near * near)) *
                         unit * decay / (pole * (1 + decay)));
  const cc_angle phase = cc_sincos(pole * near);
  const cc_real pivot = cc_where(anchored, near);
  cc_real real = residue * phase.cos;
  cc_real imaginary = residue * phase.sin;
#pragma GCC unroll 5
  for (int power = 0; power <= CC_MOMENTS; power++) {
    sum[power] += real;
    const cc_real next = -pivot * real - pole * imaginary;
    imaginary = pole * real - pivot * imaginary;
    real = next;
  }
  return cc_center_moments(
      0.5 * z * z + cc_log(h / CC_PI * sum[0] * scale / unit), anchored, sum);
}

CC_INLINE cc_slab_posterior cc_normal_posterior(cc_real z, cc_real sd) {
  const cc_real marginal = 1 + sd * sd;
  const cc_real kept = sd * sd / marginal;
  const cc_mask anchored = sd > 1;
  return (cc_slab_posterior){0.5 * (kept * z * z - cc_log(marginal)),
                             anchored,
                             cc_select(anchored, -z / marginal, kept * z),
                             kept,
                             cc_all(0),
                             3 * kept * kept};
}

/* Coordinates from `i`, before `end`. Unused ones read as x = 0, se = 1. */
typedef struct {
  cc_real x, se;
  cc_mask used;
} cc_estimate_lanes;

CC_INLINE cc_estimate_lanes cc_load_estimates(const cc_estimates *data,
                                              size_t i, size_t end) {
  const cc_real x = cc_load_some(data->x + i, end - i, NAN);
  const cc_real se = data->se_stride ? cc_load_some(data->se + i, end - i, 1)
                                     : cc_all(data->se[0]);
  const cc_mask used = (cc_abs(x) < INFINITY) & (se < INFINITY);
  return (cc_estimate_lanes){cc_where(used, x), cc_select(used, se, cc_all(1)),
                             used};
}

/* The slab's parameter on the scale of z. */
CC_INLINE cc_real cc_standard_slab(const cc_estimates *data, cc_real se) {
  return data->family == CC_LAPLACE ? data->slab * se : data->slab / se;
}

CC_INLINE void cc_slab_loop(const cc_slab_job *job, cc_range range,
                            cc_slab_family family, int higher_moments) {
  for (size_t i = range.first; i < range.end; i += CC_LANES) {
    const cc_estimate_lanes in = cc_load_estimates(job->data, i, range.end);
    const cc_real z = in.x / in.se;
    const cc_real slab =
        cc_select(in.used, cc_standard_slab(job->data, in.se), cc_all(1));
    const cc_slab_posterior posterior =
        family == CC_LAPLACE  ? cc_laplace_posterior(z, slab)
        : family == CC_CAUCHY ? cc_cauchy_posterior(z, slab)
                              : cc_normal_posterior(z, slab);
    const size_t to = i - job->offset;
    const size_t room = range.end - i;
    cc_store_some(job->log_factor + to, room,
                  cc_select(in.used, posterior.log_factor, cc_all(-INFINITY)));
    cc_store_some(job->mean + to, room,
                  cc_where(posterior.anchored, in.x) +
                      cc_where(in.used, in.se * posterior.offset));
    if (higher_moments) {
      cc_store_some(job->variance + to, room, posterior.variance);
      cc_store_some(job->third + to, room, posterior.third);
      cc_store_some(job->fourth + to, room, posterior.fourth);
    }
  }
}

/* Runs a cc_slab_job. Constant arguments let the compiler drop unused moments.
 */
CC_KERNEL void cc_slab_moments(const void *data, cc_range range) {
  const cc_slab_job *const job = data;
  const cc_slab_family family = job->data->family;
  if (job->variance) {
    cc_slab_loop(job, range, family, 1);
  } else {
    cc_slab_loop(job, range, family, 0);
  }
}

/* The integral from `from` to `to`, by Gauss and Legendre's 16-point rule. */
CC_KERNEL double cc_cauchy_mass(cc_cauchy_density density, double from,
                                double to) {
  static const double node[] = {0.095012509837637441, 0.28160355077925892,
                                0.45801677765722737,  0.61787624440264377,
                                0.755404408355003,    0.86563120238783176,
                                0.9445750230732326,   0.98940093499164994};
  static const double weight[] = {0.1894506104550685,   0.18260341504492361,
                                  0.16915651939500256,  0.14959598881657685,
                                  0.12462897125553395,  0.095158511682492897,
                                  0.062253523938647776, 0.027152459411754058};
  const double half = (to - from) / 2;
  cc_real sum = cc_all(0);
  for (size_t i = 0; i < CC_LENGTH(node); i += CC_LANES) {
    for (int side = -1; side <= 1; side += 2) {
      const cc_real y = from + half + side * half * cc_load(node + i);
      const cc_real error = y - density.peak;
      const cc_real theta = y - density.pole;
      sum += cc_load(weight + i) * cc_exp(-0.5 * error * error) /
             (theta * theta + density.scale * density.scale);
    }
  }
  return half * cc_total(sum);
}

#endif
