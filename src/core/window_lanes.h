/* Direct convolution and correlation. Unlike a Fourier transform, it keeps the
 * relative accuracy of tiny terms. */
#ifndef CC_WINDOW_LANES_H
#define CC_WINDOW_LANES_H

#include "simd/lanes.h"
#include "window.h"

enum { CC_TILE = 4 * CC_LANES, CC_PIECE = 2048, CC_SHORT_SIGNAL = 10 };

/* The taps j with first <= step * j < end, for a step of 1 or -1. */
CC_INLINE cc_window cc_taps_within(cc_window taps, int step, ptrdiff_t first,
                                   ptrdiff_t end) {
  const ptrdiff_t from = cc_later(taps.first, step > 0 ? first : 1 - end);
  const ptrdiff_t to = cc_earlier(taps.end, step > 0 ? end : 1 - first);
  return from < to ? (cc_window){cc_at(taps, from), from, to}
                   : (cc_window){taps.value, 0, 0};
}

/* Adds to `out`. The signal has CC_TILE zeros on either side. */
CC_INLINE void cc_slide_padded(cc_window taps, int step, cc_window signal,
                               cc_window out) {
  for (ptrdiff_t k = out.first; k < out.end; k += CC_TILE) {
    const cc_window near = cc_taps_within(
        taps, step, signal.first - k - CC_TILE + 1, signal.end - k);
    cc_real sum[4] = {cc_all(0), cc_all(0), cc_all(0), cc_all(0)};
    for (ptrdiff_t j = near.first; j < near.end; j++) {
      const double tap = *cc_at(near, j);
      const double *const from = cc_at(signal, k + step * j);
#pragma GCC unroll 4
      for (ptrdiff_t part = 0; part < 4; part++) {
        sum[part] += tap * cc_load(from + part * CC_LANES);
      }
    }
#pragma GCC unroll 4
    for (ptrdiff_t part = 0; part < 4; part++) {
      const ptrdiff_t at = k + part * CC_LANES;
      if (at < out.end) {
        const size_t room = (size_t)(out.end - at);
        double *const to = cc_at(out, at);
        cc_store_some(to, room, cc_load_some(to, room, 0) + sum[part]);
      }
    }
  }
}

/* Sets out(k) to the sum over j of taps(j) signal(k + step * j): a convolution
 * for a step of -1, a correlation for 1. */
CC_KERNEL void cc_slide(cc_window taps, int step, cc_window signal,
                        cc_window out) {
  if (signal.end - signal.first <= CC_SHORT_SIGNAL) {
    for (ptrdiff_t k = out.first; k < out.end; k++) {
      const cc_window near =
          cc_taps_within(taps, step, signal.first - k, signal.end - k);
      double sum = 0;
      for (ptrdiff_t j = near.first; j < near.end; j++) {
        sum += *cc_at(near, j) * *cc_at(signal, k + step * j);
      }
      *cc_at(out, k) = sum;
    }
    return;
  }
  double padded[CC_TILE + CC_PIECE + CC_TILE];
  memset(padded, 0, CC_TILE * sizeof(double));
  memset(out.value, 0, (size_t)(out.end - out.first) * sizeof(double));
  for (ptrdiff_t first = signal.first; first < signal.end; first += CC_PIECE) {
    const cc_window piece = {padded + CC_TILE, first,
                             cc_earlier(first + CC_PIECE, signal.end)};
    memcpy(piece.value, cc_at(signal, first),
           (size_t)(piece.end - first) * sizeof(double));
    memset(cc_at(piece, piece.end), 0, CC_TILE * sizeof(double));
    cc_slide_padded(taps, step, piece, out);
  }
}

#endif
