#include "sketch.h"

#include <math.h>

/* The run holds two different values at least. */
static void gauss_rule(const double *run, size_t length, double *x,
                       double *count) {
  const double n = (double)length;
  const double span = run[length - 1] - run[0];
  double mean = 0;
  for (size_t i = 0; i < length; i++) {
    mean += (run[i] - run[0]) / span / n;
  }
  double second = 0;
  double third = 0;
  for (size_t i = 0; i < length; i++) {
    const double gap = (run[i] - run[0]) / span - mean;
    second += gap * gap / n;
    third += gap * gap * gap / n;
  }
  const double lean = third / second / 2;
  const double reach = sqrt(second + lean * lean);
  x[0] = run[0] + span * (mean + lean - reach);
  x[1] = run[0] + span * (mean + lean + reach);
  count[0] = n * (1 + lean / reach) / 2;
  count[1] = n - count[0];
}

size_t cc_sketch(cc_values data, double width, double share, double *x,
                 double *count) {
  size_t n_points = 0;
  for (size_t first = 0, end = 0; first < data.n; first = end) {
    const double least = data.x[first];
    const double length =
        2 + 2 * share * sqrt((double)first * (double)(data.n - first));
    do {
      end++;
    } while (end < data.n && data.x[end] - least <= width &&
             ((double)(end - first) + 1 <= length ||
              data.x[end] == data.x[end - 1]));
    const int tied = data.x[end - 1] == least;
    if (x && tied) {
      x[n_points] = least;
      count[n_points] = (double)(end - first);
    } else if (x) {
      gauss_rule(data.x + first, end - first, x + n_points, count + n_points);
    }
    n_points += tied ? 1 : 2;
  }
  return n_points;
}
