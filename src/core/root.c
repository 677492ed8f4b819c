#include "root.h"

#include <math.h>

/* Steps halve at least every other time, which exhausts a double by then. */
enum { MAX_STEPS = 200 };

double cc_find_root(cc_root_fn f, void *state, cc_root_search search) {
  double x = search.start;
  double last_step = INFINITY;
  double earlier_step = INFINITY;
  for (int i = 0; i < MAX_STEPS; i++) {
    const cc_tangent at = f(state, x);
    if (at.value == 0) {
      break;
    }
    if (at.value < 0) {
      search.lower = x;
    } else {
      search.upper = x;
    }
    const double newton = x - at.value / at.slope;
    const int trusted = isfinite(at.slope) && newton >= search.lower &&
                        newton <= search.upper &&
                        fabs(newton - x) <= earlier_step / 2;
    const double next = trusted ? newton : (search.lower + search.upper) / 2;
    earlier_step = last_step;
    last_step = fabs(next - x);
    x = next;
    /* A small Newton step leaves a far smaller error. A bisection does not. */
    if (last_step <= search.tolerance * (trusted ? 1 : 1e-5)) {
      break;
    }
  }
  return x;
}
