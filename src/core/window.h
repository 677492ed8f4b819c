/* A non-negative sequence that is zero outside a window of whole numbers. */
#ifndef CC_WINDOW_H
#define CC_WINDOW_H

#include <stddef.h>

typedef struct {
  double *value; /* value[0] belongs to `first` */
  ptrdiff_t first, end;
} cc_window;

static inline ptrdiff_t cc_earlier(ptrdiff_t a, ptrdiff_t b) {
  return a < b ? a : b;
}

static inline ptrdiff_t cc_later(ptrdiff_t a, ptrdiff_t b) {
  return a > b ? a : b;
}

/* `k` lies in the window. */
static inline double *cc_at(cc_window window, ptrdiff_t k) {
  return window.value + (k - window.first);
}

static inline double cc_value_at(cc_window window, ptrdiff_t k) {
  return k >= window.first && k < window.end ? *cc_at(window, k) : 0;
}

#endif
