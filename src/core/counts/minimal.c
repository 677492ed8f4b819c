#include "binomial.h"

#include "../root.h"

#include <math.h>

static const double RIGHT_ANGLE = 1.57079632679489661923;

typedef struct {
  cc_binomial data;
  double n;
  double credible_end; /* u_x */
  double piece;        /* the y in which the last root is sought */
} enlargement;

/* The end t_y of a piece, and the two parts of the p-value there. */
typedef struct {
  double y, angle, as_few, as_many;
} piece_end;

static double to_angle(cc_tails p) {
  return atan2(sqrt(p.below), sqrt(p.above));
}

static cc_tails from_angle(double angle) {
  return (cc_tails){sin(angle) * sin(angle), cos(angle) * cos(angle)};
}

static cc_beta posterior(const enlargement *e, double y) {
  return (cc_beta){e->data.prior.a + y, e->data.prior.b + (e->n - y)};
}

/* P(X >= y) and P(X <= x). */
static double as_many(const enlargement *e, double y, double angle) {
  return y > e->n
             ? 0
             : cc_beta_below((cc_beta){y, e->n - y + 1}, from_angle(angle));
}

static double as_few(const enlargement *e, double angle) {
  return cc_beta_below((cc_beta){e->data.failures, e->data.successes + 1},
                       cc_mirror(from_angle(angle)));
}

static piece_end end_of(const enlargement *e, double y) {
  const double lower =
      to_angle(cc_beta_lower(posterior(e, y), e->data.alpha / 2));
  const double angle = fmax(e->credible_end, (lower + e->credible_end) / 2);
  return (piece_end){y, angle, as_few(e, angle),
                     lower <= e->credible_end ? 1 : as_many(e, y, angle)};
}

static int is_kept(const enlargement *e, piece_end end) {
  return end.as_few + end.as_many > e->data.alpha;
}

/* At least t_y, without a quantile: a median is within one sd of the mean. */
static double angle_bound(const enlargement *e, double y) {
  const cc_beta law = posterior(e, y);
  const double total = law.a + law.b;
  const double sd = sqrt(law.a * law.b / (total + 1));
  const double lower = to_angle((cc_tails){law.a + sd, fmax(0, law.b - sd)});
  return (lower + e->credible_end) / 2;
}

/* Moves `kept` on to a kept end whose successor, which is returned, is not. */
static piece_end find_edge(const enlargement *e, piece_end *kept) {
  piece_end dropped = {e->n + 1, RIGHT_ANGLE, 0, 0};
  double step = ceil(4 * sqrt((kept->y + 1) * (e->n - kept->y) / e->n));
  while (dropped.y - kept->y > 1) {
    const piece_end end =
        end_of(e, kept->y + fmin(step, floor((dropped.y - kept->y) / 2)));
    if (is_kept(e, end)) {
      *kept = end;
      step *= 2;
    } else {
      dropped = end;
    }
  }
  return dropped;
}

/* Whether an end after `cleared`, which is not kept, is. If so it goes to
 * `kept`.
 */
static int find_later(const enlargement *e, piece_end cleared,
                      piece_end *kept) {
  double step = 1;
  while (cleared.y < e->n) {
    const double first = cleared.y + 1;
    const double last = fmin(cleared.y + step, e->n);
    const double room = e->data.alpha - cleared.as_few;
    if (first < last && as_many(e, first, angle_bound(e, last)) <= room) {
      cleared.y = last;
    } else {
      const piece_end end = end_of(e, last);
      if (is_kept(e, end)) {
        *kept = end;
        return 1;
      }
      if (first < last && as_many(e, first, end.angle) > room) {
        step = floor((last - cleared.y) / 2);
        continue;
      }
      cleared = end;
    }
    step *= 2;
  }
  return 0;
}

/* Rises through 0 where the p-value falls through alpha. A secant stands in for
 * the slope, which would cost two densities. */
typedef struct {
  const enlargement *e;
  double angle, gap;
} secant;

static cc_tangent alpha_gap(void *state, double angle) {
  secant *const last = state;
  const enlargement *const e = last->e;
  const double gap =
      log(e->data.alpha / (as_few(e, angle) + as_many(e, e->piece, angle)));
  const double slope = (gap - last->gap) / (angle - last->angle);
  last->angle = angle;
  last->gap = gap;
  return (cc_tangent){gap, slope};
}

cc_tails cc_minimal_upper(cc_binomial data) {
  if (data.failures == 0) {
    return (cc_tails){1, 0};
  }
  enlargement e = {.data = data, .n = data.successes + data.failures};
  e.credible_end =
      to_angle(cc_beta_upper(posterior(&e, data.successes), data.alpha / 2));
  piece_end kept = {data.successes, e.credible_end, 0, 1};
  piece_end dropped;
  do {
    dropped = find_edge(&e, &kept);
  } while (find_later(&e, dropped, &kept));

  e.piece = dropped.y;
  const double tolerance = 1e-9 / sqrt(e.n);
  double angle = kept.angle;
  secant search = {&e, NAN, NAN};
  if (alpha_gap(&search, angle).value < 0) {
    const double start =
        fmin((angle + dropped.angle) / 2, angle + 1 / sqrt(e.n));
    angle =
        cc_find_root(alpha_gap, &search,
                     (cc_root_search){angle, dropped.angle, start, tolerance});
  }
  angle += 4 * tolerance;
  return angle < RIGHT_ANGLE ? from_angle(angle) : (cc_tails){1, 0};
}
