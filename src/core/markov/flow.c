#include "flow.h"

#include "../beta.h"
#include "stationary.h"

#include <math.h>
#include <string.h>

enum { MAX_K = CC_MAX_FLOW_STATES, MAX_EDGES = MAX_K * MAX_K, MAX_STEPS = 200 };

typedef struct {
  double score[MAX_EDGES], flow[MAX_EDGES], logit[MAX_EDGES];
  double rate[MAX_EDGES];  /* of the logit, in the score */
  double slope[MAX_EDGES]; /* of the scaled flow, in the score */
  double imbalance[MAX_K];
} point;

static void evaluate(const cc_flow_box *box, point *at) {
  memset(at->imbalance, 0, sizeof at->imbalance);
  for (size_t e = 0; e < box->n_edges; e++) {
    const double position =
        8 * asinh(at->score[e] / 2) + (CC_FLOW_NODES - 1) / 2.0;
    const size_t node =
        position > 0 ? (size_t)fmin(position, CC_FLOW_NODES - 2) : 0;
    const double *const table = box->table + e * CC_FLOW_NODES + node;
    at->rate[e] =
        (table[1] - table[0]) / (box->scores[node + 1] - box->scores[node]);
    at->logit[e] = table[0] + (at->score[e] - box->scores[node]) * at->rate[e];
    const cc_tails place = cc_from_logit(at->logit[e]);
    at->flow[e] = box->lower[e] + box->width[e] * place.below;
    at->slope[e] =
        box->width[e] * place.below * place.above * at->rate[e] / box->scale[e];
    const double deviation = (at->flow[e] - box->center[e]) / box->scale[e];
    for (size_t i = 0; i < box->k; i++) {
      at->imbalance[i] += box->normal[e + i * box->n_edges] * deviation;
    }
  }
}

/* Sets Newton's step, by elimination in the symmetric Jacobian of the
 * imbalance, and returns that Jacobian's determinant. */
static double newton_step(const cc_flow_box *box, const point *at,
                          double *step) {
  const size_t k = box->k;
  double system[MAX_K][MAX_K];
  for (size_t i = 0; i < k; i++) {
    step[i] = -at->imbalance[i];
    for (size_t j = i; j < k; j++) {
      double sum = 0;
      for (size_t e = 0; e < box->n_edges; e++) {
        sum += box->normal[e + i * box->n_edges] * at->slope[e] *
               box->normal[e + j * box->n_edges];
      }
      system[i][j] = sum;
    }
  }
  double determinant = 1;
  for (size_t i = 0; i < k; i++) {
    system[i][i] = fmax(system[i][i], 1e-16);
    determinant *= system[i][i];
    for (size_t j = i + 1; j < k; j++) {
      const double factor = system[i][j] / system[i][i];
      step[j] -= factor * step[i];
      for (size_t l = j; l < k; l++) {
        system[j][l] -= factor * system[i][l];
      }
    }
  }
  for (size_t i = k; i-- > 0;) {
    for (size_t j = i + 1; j < k; j++) {
      step[i] -= system[i][j] * step[j];
    }
    step[i] /= system[i][i];
  }
  return determinant;
}

static double dot(const double *a, const double *b, size_t n) {
  double sum = 0;
  for (size_t i = 0; i < n; i++) {
    sum += a[i] * b[i];
  }
  return sum;
}

static void move(const cc_flow_box *box, point *at, const double *step,
                 double by) {
  for (size_t i = 0; i < box->k; i++) {
    for (size_t e = 0; e < box->n_edges; e++) {
      at->score[e] += box->normal[e + i * box->n_edges] * step[i] * by;
    }
  }
  evaluate(box, at);
}

/* Returns the Jacobian's determinant at the balanced point, or NaN. */
static double balance(const cc_flow_box *box, point *at) {
  evaluate(box, at);
  for (int steps = 0; steps < MAX_STEPS; steps++) {
    double step[MAX_K];
    const double determinant = newton_step(box, at, step);
    const double length = sqrt(dot(step, step, box->k));
    if (length < 1e-5) {
      return determinant;
    }
    const double descent = -dot(at->imbalance, step, box->k);
    double by = fmin(1, (3 + steps * steps) / length);
    move(box, at, step, by);
    while (dot(at->imbalance, step, box->k) > descent / 2 &&
           by * length > 1e-7) {
      by /= 2;
      move(box, at, step, -by);
    }
  }
  return NAN;
}

static double log_density_at(const cc_flow_box *box, const point *at) {
  double matrix[MAX_EDGES] = {0};
  double outflow[MAX_K] = {0};
  double row_shape[MAX_K] = {0};
  double total = 0;
  for (size_t e = 0; e < box->n_edges; e++) {
    const size_t cell = (size_t)box->cell[e];
    matrix[cell] = at->flow[e];
    outflow[cell / box->k] += at->flow[e];
    row_shape[cell / box->k] += box->shape[e];
    /* In logs, since the flow itself may underflow. */
    const double log_above =
        -fmax(at->logit[e], 0) - log1p(exp(-fabs(at->logit[e])));
    const double log_rise = log(box->width[e]) + at->logit[e] + log_above;
    const double log_flow = box->lower[e] > 0 ? log(at->flow[e]) : log_rise;
    total += (box->shape[e] - 1) * log_flow + log_rise + log_above +
             log(at->rate[e]);
  }
  for (size_t i = 0; i < box->k; i++) {
    total -= row_shape[i] * log(outflow[i]);
  }
  return total + cc_eliminate_states(matrix, box->k);
}

typedef struct {
  const cc_flow_box *box;
  const double *scores;
  double *log_density, *flows;
} flow_job;

static void flow_columns(const void *data, cc_range columns) {
  const flow_job *const job = data;
  const size_t n_edges = job->box->n_edges;
  for (size_t i = columns.first; i < columns.end; i++) {
    point at;
    memcpy(at.score, job->scores + i * n_edges, n_edges * sizeof(double));
    const double determinant = balance(job->box, &at);
    job->log_density[i] = log_density_at(job->box, &at) - log(determinant);
    memcpy(job->flows + i * n_edges, at.flow, n_edges * sizeof(double));
  }
}

void cc_flow_density(cc_runner *runner, const cc_flow_box *box,
                     const double *scores, size_t n, double *log_density,
                     double *flows) {
  cc_for_each(runner, n, (double)(box->n_edges * (150 + 3 * box->k * box->k)),
              flow_columns, &(flow_job){box, scores, log_density, flows});
}
